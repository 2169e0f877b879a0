import type { MeaningScores } from "../meaning/meaning-scores.ts";
import type { Scope } from "../scoring/scope.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import type { WordMatch, WordScores } from "../scoring/word-scores.ts";
import { compareNames } from "../text/order.ts";

/** A skill, with what speaks for it. */
export interface Candidate<S> extends WordMatch {
  skill: S;
  slot: number;
  /** Its similarity to the message, or 0 without vectors. */
  meaning: number;
  /** The part of that which comes from broad traits. */
  broadMeaning: number;
}

/** About what a word score of 1 is worth in meaning. The second stage has fitted weights. */
const WORD_WEIGHT = 0.2;
/** Past this, more shared words only mean a longer message. */
export const MOST_WORDS = 6;

/** The first stage of ranking: finds the few skills that are worth a closer look. */
export class Candidates<S extends IndexedSkill> {
  readonly #scope: Scope<S>;
  readonly #words: WordScores<S>;
  readonly #meaning: MeaningScores<S> | undefined;
  readonly #bySlot = new Map<number, Candidate<S>>();

  constructor(scope: Scope<S>, words: WordScores<S>, meaning: MeaningScores<S> | undefined) {
    this.#scope = scope;
    this.#words = words;
    this.#meaning = meaning;
  }

  /** In the order of a rough score, ties by name. */
  best(count: number, eligible: (skill: S) => boolean): Candidate<S>[] {
    return this.#likelySlots(count, eligible)
      .map((slot) => this.at(slot))
      .filter(({ trigger }) => trigger !== "counter-example");
  }

  at(slot: number): Candidate<S> {
    const known = this.#bySlot.get(slot);
    if (known) return known;
    const skill = this.#scope.skillAt(slot) as S;
    const match = this.#words.at(slot);
    const meaning = this.#meaning?.of(skill) ?? 0;
    const broadMeaning = this.#meaning?.broadly(skill) ?? 0;
    const candidate = Object.assign(match, { skill, slot, meaning, broadMeaning });
    this.#bySlot.set(slot, candidate);
    return candidate;
  }

  #likelySlots(count: number, eligible: (skill: S) => boolean): number[] {
    const meaning = this.#meaning;
    const byWords = this.#words.best(count, eligible);
    if (!meaning) return byWords;
    return [...new Set([...byWords, ...meaning.nearby(eligible)])]
      .map((slot) => {
        const skill = this.#scope.skillAt(slot) as S;
        const score = meaning.roughly(skill) + WORD_WEIGHT * (this.#words.sums[slot] ?? 0);
        return { slot, skill, score };
      })
      .sort((a, b) => b.score - a.score || compareNames(a.skill, b.skill))
      .slice(0, count)
      .map(({ slot }) => slot);
  }
}
