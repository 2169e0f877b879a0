import type { MeaningScores } from "../meaning/meaning-scores.ts";
import type { OverlayIndex } from "../scoring/overlay-index.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import type { WordMatch, WordScores } from "../scoring/word-scores.ts";
import { compareNames } from "../text/order.ts";

/** A retrieved skill, with its evidence from words and from vectors. */
export interface RankingCandidate<S> extends WordMatch {
  skill: S;
  slot: number;
  /** Its similarity to the message, or 0 without vectors. */
  meaning: number;
  /** The part of `meaning` that comes from broad traits, such as both being about code. */
  broadMeaning: number;
}

/** The weight of the word score in the first stage, where the similarity has a weight of 1. */
const WORD_WEIGHT = 0.2;
/** The cap on the word score. Above it, more shared words only mean a longer message. */
export const MOST_WORDS = 6;

/** The first stage of ranking: cheaply finds the few skills that the `Reranker` will score. */
export class Retriever<S extends IndexedSkill> {
  readonly #index: OverlayIndex<S>;
  readonly #words: WordScores<S>;
  readonly #meaning: MeaningScores<S> | undefined;
  readonly #bySlot = new Map<number, RankingCandidate<S>>();

  constructor(index: OverlayIndex<S>, words: WordScores<S>, meaning: MeaningScores<S> | undefined) {
    this.#index = index;
    this.#words = words;
    this.#meaning = meaning;
  }

  /** In the order of a rough score, ties by name, after those with the message as an example. */
  best(count: number, eligible: (skill: S) => boolean): RankingCandidate<S>[] {
    const likely = this.#likelySlots(count, eligible);
    const slots = this.#words.queryTerms.example
      ? [...new Set([...this.#exampleSlots(eligible), ...likely])].slice(0, count)
      : likely;
    return slots
      .map((slot) => this.at(slot))
      .filter(({ trigger }) => trigger !== "counter-example");
  }

  at(slot: number): RankingCandidate<S> {
    const known = this.#bySlot.get(slot);
    if (known) return known;
    const skill = this.#index.skillAt(slot) as S;
    const match = this.#words.at(slot);
    const meaning = this.#meaning?.of(skill) ?? 0;
    const broadMeaning = this.#meaning?.broadly(skill) ?? 0;
    const candidate = Object.assign(match, { skill, slot, meaning, broadMeaning });
    this.#bySlot.set(slot, candidate);
    return candidate;
  }

  #exampleSlots(eligible: (skill: S) => boolean): number[] {
    const skillAt = (slot: number): S => this.#index.skillAt(slot) as S;
    return this.#index
      .slotsWith(this.#words.queryTerms.example)
      .filter((slot) => eligible(skillAt(slot)))
      .sort((a, b) => compareNames(skillAt(a), skillAt(b)));
  }

  #likelySlots(count: number, eligible: (skill: S) => boolean): number[] {
    const meaning = this.#meaning;
    const byWords = this.#words.best(count, eligible);
    if (!meaning) return byWords;
    const scored = [...new Set([...byWords, ...meaning.nearby(eligible)])].map((slot) => {
      const skill = this.#index.skillAt(slot) as S;
      const score = meaning.roughly(skill) + WORD_WEIGHT * (this.#words.sums[slot] ?? 0);
      return { slot, skill, score };
    });
    // Plain numbers sort several times faster than objects, so find the cut-off among them first.
    const ascending = new Float64Array(scored.map(({ score }) => score)).sort();
    const cutOff = ascending.at(-count) ?? -Infinity;
    return scored
      .filter(({ score }) => score >= cutOff)
      .sort((a, b) => b.score - a.score || compareNames(a.skill, b.skill))
      .slice(0, count)
      .map(({ slot }) => slot);
  }
}
