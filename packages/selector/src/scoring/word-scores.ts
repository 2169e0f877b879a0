import type { ParsedQuery } from "../query/query.ts";
import type { Match } from "../ranking/types.ts";
import { compareNames } from "../text/order.ts";
import {
  FULL_STRENGTH,
  fieldOf,
  type Hit,
  isProminent,
  penaltyFactorOf,
  strengthOf,
} from "./hit.ts";
import type { OverlayIndex } from "./overlay-index.ts";
import { type QueryTerm, type QueryTerms, queryTermsOf } from "./query-terms.ts";
import type { ScorePart } from "./reasons.ts";
import type { IndexedSkill } from "./types.ts";

/** How well one skill matches a message by its words. */
export interface WordMatch {
  /** The word score: the sum over the terms that the skill and the message share. */
  words: number;
  /** What key phrases, the bare name and an equal example add. */
  bonus: number;
  trigger: Match<unknown>["trigger"];
  /** From 0 to 1. Words typical of its counter-examples multiply `words` and `bonus` by this. */
  penaltyFactor: number;
  /** The part of `words` from the single best term. */
  strongest: number;
  /** The part of `words` from those that only the content has. */
  inContent: number;
  /** The part of `words` from pairs, and from parts of words. */
  inPairs: number;
  /** The words that they share, as the message spells them. */
  shared: string[];
  /** The summed weight of the shared terms that it has outside its content, ignoring strength. */
  described: number;
  /** The summed `messageWeight` of the words that it has in any field. */
  known: number;
  /** For each of the message's terms, what it adds to `words`. */
  byTerm: number[];
}

/** The word score of every skill for one message. The index's next ranking overwrites `sums`. */
export class WordScores<S extends IndexedSkill> {
  readonly #index: OverlayIndex<S>;
  readonly queryTerms: QueryTerms;
  readonly sums: Float64Array;

  constructor(index: OverlayIndex<S>, query: ParsedQuery) {
    const queryTerms = queryTermsOf(query, index);
    this.sums = index.sum([...queryTerms.words, ...queryTerms.triggers]);
    for (const penalty of queryTerms.penalties) index.penalise(this.sums, penalty);
    this.#index = index;
    this.queryTerms = queryTerms;
  }

  /** The slots with the highest sums, ties by name. It keeps only the top `count` as it scans. */
  best(count: number, eligible: (skill: S) => boolean): number[] {
    const { sums } = this;
    const top: number[] = [];
    let floor = Number.MIN_VALUE;
    for (let slot = 0; slot < sums.length; slot++) {
      if ((sums[slot] as number) < floor) continue;
      const skill = this.#index.skillAt(slot);
      if (!skill || !eligible(skill)) continue;
      let place = top.length;
      for (; place > 0 && this.#isAhead(slot, top[place - 1] as number); place--) {
        top[place] = top[place - 1] as number;
      }
      top[place] = slot;
      if (top.length > count) top.pop();
      if (top.length === count) floor = sums[top[count - 1] as number] as number;
    }
    return top;
  }

  at(slot: number): WordMatch {
    const index = this.#index;
    const penaltyFactor = this.#penaltyFactorAt(slot);
    const match: WordMatch = {
      words: 0,
      bonus: 0,
      trigger: undefined,
      penaltyFactor,
      strongest: 0,
      inContent: 0,
      inPairs: 0,
      shared: [],
      described: 0,
      known: 0,
      byTerm: [],
    };
    for (const queryTerm of this.queryTerms.words) {
      const hit = index.hit(queryTerm.postings, slot);
      const added = hit === undefined ? 0 : penaltyFactor * addedBy(queryTerm, hit);
      match.byTerm.push(added);
      if (hit === undefined) continue;
      match.words += added;
      match.known += queryTerm.messageWeight;
      if (queryTerm.messageWeight === 0) match.inPairs += added;
      else match.shared.push(queryTerm.typed);
      match.strongest = Math.max(match.strongest, added);
      if (isProminent(hit)) match.described += penaltyFactor * queryTerm.weight;
      else match.inContent += added;
    }
    for (const { score } of this.#partsOf(this.queryTerms.triggers, slot)) match.bonus += score;
    if (index.hit(this.queryTerms.example, slot) !== undefined) match.trigger = "example";
    if (index.hit(this.queryTerms.counterExample, slot) !== undefined)
      match.trigger = "counter-example";
    return match;
  }

  /** What `words` and `bonus` are made of. */
  partsAt(slot: number): { words: ScorePart[]; bonus: ScorePart[] } {
    const { words, triggers } = this.queryTerms;
    return { words: this.#partsOf(words, slot), bonus: this.#partsOf(triggers, slot) };
  }

  #isAhead(slot: number, other: number): boolean {
    const lead = (this.sums[slot] as number) - (this.sums[other] as number);
    if (lead !== 0) return lead > 0;
    return compareNames(this.#index.skillAt(slot) as S, this.#index.skillAt(other) as S) < 0;
  }

  #partsOf(queryTerms: QueryTerm[], slot: number): ScorePart[] {
    const parts: ScorePart[] = [];
    for (const queryTerm of queryTerms) {
      const hit = this.#index.hit(queryTerm.postings, slot);
      if (hit === undefined) continue;
      const score = this.#penaltyFactorAt(slot) * addedBy(queryTerm, hit);
      parts.push({ field: fieldOf(hit), matched: queryTerm.typed, score });
    }
    return parts;
  }

  #penaltyFactorAt(slot: number): number {
    let penaltyFactor = 1;
    for (const penalty of this.queryTerms.penalties)
      penaltyFactor *= penaltyFactorOf(this.#index.hit(penalty, slot) ?? 0);
    return penaltyFactor;
  }
}

function addedBy({ weight }: QueryTerm, hit: Hit): number {
  return (weight / FULL_STRENGTH) * strengthOf(hit);
}
