import type { IndexedSkill } from "../scoring/types.ts";
import { contentOf, examplesOf } from "./features.ts";
import { confidenceAt, THRESHOLD, UNSURE_SCORE } from "./scale.ts";

// Examples are most of what is known of a short skill, and those of similar skills resemble each
// other. Both then score high, and the leader is right only about half the time. So the model is
// left to choose between them from the shortlist.

/** The largest `marginOf`: that of a skill with many examples and no content. */
const WIDEST_MARGIN = 3;
/** With this much score from words that its rival lacks, a skill loads however small its lead is. */
const SEPARATE_REQUEST = 2;

/** The lead over its best rival that a skill needs. It is 0 without examples, or with full content. */
export function marginOf(skill: IndexedSkill): number {
  return WIDEST_MARGIN * examplesOf(skill) * (1 - contentOf(skill));
}

export function isCloseCall(margin: number, lead: number, ownWords: number): boolean {
  return lead < margin && ownWords < SEPARATE_REQUEST;
}

/** Brings a score under the threshold. A flat cap would lose the order of the two skills. */
export function onlyOffered(score: number): number {
  const room = (THRESHOLD - UNSURE_SCORE) / 2;
  return Math.min(score, UNSURE_SCORE + room * confidenceAt(score));
}
