import type { ParsedQuery } from "../query/query.ts";
import type { Match } from "../ranking/types.ts";
import { compareNames } from "../text/order.ts";
import { type Clue, type Clues, cluesOf } from "./clues.ts";
import { FULL_STRENGTH, fieldOf, type Hit, isProminent, keptBy, strengthOf } from "./hit.ts";
import type { Part } from "./reasons.ts";
import type { Scope } from "./scope.ts";
import type { IndexedSkill } from "./types.ts";

/** What the words of a message say for one skill. */
export interface WordMatch {
  /** The sum over the words that they share. */
  words: number;
  /** What key phrases, the bare name and an equal example add. */
  bonus: number;
  trigger: Match<unknown>["trigger"];
  /** The share of both that the words of its counter-examples leave. */
  kept: number;
  /** The part of `words` that the weightiest one gives. */
  strongest: number;
  /** The part of `words` from those that only the content has. */
  inContent: number;
  /** The part of `words` from pairs, and from parts of words. */
  inPairs: number;
  /** The words that they share, as the message spells them. */
  shared: string[];
  /** The worth of the terms that the skill has outside its content, however strongly. */
  described: number;
  /** The weight of the message's words that it has anywhere. */
  known: number;
  /** For each of the message's terms, what it adds to `words`. */
  byTerm: number[];
}

/** The word score of every skill for one message. It uses the index's one buffer. */
export class WordScores<S extends IndexedSkill> {
  readonly #scope: Scope<S>;
  readonly clues: Clues;
  readonly sums: Float64Array;

  constructor(scope: Scope<S>, query: ParsedQuery) {
    const clues = cluesOf(query, scope);
    this.sums = scope.sum([...clues.words, ...clues.triggers]);
    for (const doubt of clues.doubts) scope.weaken(this.sums, doubt);
    this.#scope = scope;
    this.clues = clues;
  }

  /** The slots with the highest sums, ties by name. Nearly every one fails the first comparison. */
  best(count: number, eligible: (skill: S) => boolean): number[] {
    const { sums } = this;
    const leaders: number[] = [];
    let floor = Number.MIN_VALUE;
    for (let slot = 0; slot < sums.length; slot++) {
      if ((sums[slot] as number) < floor) continue;
      const skill = this.#scope.skillAt(slot);
      if (!skill || !eligible(skill)) continue;
      let place = leaders.length;
      for (; place > 0 && this.#isAhead(slot, leaders[place - 1] as number); place--) {
        leaders[place] = leaders[place - 1] as number;
      }
      leaders[place] = slot;
      if (leaders.length > count) leaders.pop();
      if (leaders.length === count) floor = sums[leaders[count - 1] as number] as number;
    }
    return leaders;
  }

  at(slot: number): WordMatch {
    const scope = this.#scope;
    const kept = this.#keptAt(slot);
    const match: WordMatch = {
      words: 0,
      bonus: 0,
      trigger: undefined,
      kept,
      strongest: 0,
      inContent: 0,
      inPairs: 0,
      shared: [],
      described: 0,
      known: 0,
      byTerm: [],
    };
    for (const clue of this.clues.words) {
      const hit = scope.hit(clue.holders, slot);
      const added = hit === undefined ? 0 : kept * addedBy(clue, hit);
      match.byTerm.push(added);
      if (hit === undefined) continue;
      match.words += added;
      match.known += clue.weight;
      if (clue.weight === 0) match.inPairs += added;
      else match.shared.push(clue.typed);
      match.strongest = Math.max(match.strongest, added);
      if (isProminent(hit)) match.described += kept * clue.worth;
      else match.inContent += added;
    }
    for (const { score } of this.#partsOf(this.clues.triggers, slot)) match.bonus += score;
    if (scope.hit(this.clues.example, slot) !== undefined) match.trigger = "example";
    if (scope.hit(this.clues.counterExample, slot) !== undefined) match.trigger = "counter-example";
    return match;
  }

  /** What `words` and `bonus` are made of. */
  partsAt(slot: number): { words: Part[]; bonus: Part[] } {
    const { words, triggers } = this.clues;
    return { words: this.#partsOf(words, slot), bonus: this.#partsOf(triggers, slot) };
  }

  #isAhead(slot: number, other: number): boolean {
    const lead = (this.sums[slot] as number) - (this.sums[other] as number);
    if (lead !== 0) return lead > 0;
    return compareNames(this.#scope.skillAt(slot) as S, this.#scope.skillAt(other) as S) < 0;
  }

  #partsOf(clues: Clue[], slot: number): Part[] {
    const parts: Part[] = [];
    for (const clue of clues) {
      const hit = this.#scope.hit(clue.holders, slot);
      if (hit === undefined) continue;
      const score = this.#keptAt(slot) * addedBy(clue, hit);
      parts.push({ field: fieldOf(hit), matched: clue.typed, score });
    }
    return parts;
  }

  /** The share of a skill's score that the words of its counter-examples leave. */
  #keptAt(slot: number): number {
    let kept = 1;
    for (const doubt of this.clues.doubts) kept *= keptBy(this.#scope.hit(doubt, slot) ?? 0);
    return kept;
  }
}

function addedBy({ worth }: Clue, hit: Hit): number {
  return (worth / FULL_STRENGTH) * strengthOf(hit);
}
