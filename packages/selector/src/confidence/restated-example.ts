import type { RankingCandidate } from "../ranking/retriever.ts";
import { examplesRead } from "../scoring/index-limits.ts";
import { keywordTerms } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { everydayRarity, isCourtesy } from "../text/everyday.ts";

/** The share of an example's words, weighed by their rarity, that a restatement of it has. */
const RESTATED_SHARE = 0.6;

/** By skill, the terms of each example. Few messages get far enough to need them. */
const exampleTerms = new WeakMap<IndexedSkill, string[][]>();

/**
 * Whether a message has most words of one of the candidate's examples, and no others. One new word
 * can make it another request: "unit tests for my C# class" is not "… for my Java class".
 */
export function restatesExample(
  messageTerms: ReadonlySet<string>,
  { skill, shared }: RankingCandidate<IndexedSkill>,
): boolean {
  if (skill.triggers.examples.length === 0 || shared.length === 0) return false;
  const asked: string[] = [];
  for (const term of messageTerms) {
    if (!isCourtesy(term)) asked.push(term);
    // Most messages end here, with more words than they share with the whole skill.
    if (asked.length > shared.length) return false;
  }
  return asked.length > 0 && termsOfExamples(skill).some((example) => isMostOf(asked, example));
}

function isMostOf(asked: string[], example: string[]): boolean {
  if (!asked.every((term) => example.includes(term))) return false;
  const kept = asked.map(everydayRarity);
  const all = example.map(everydayRarity);
  // The rarest word is most likely the subject, as `broke` is in "how long until we are broke".
  return Math.max(...kept) === Math.max(...all) && sum(kept) >= RESTATED_SHARE * sum(all);
}

function termsOfExamples(skill: IndexedSkill): string[][] {
  const known = exampleTerms.get(skill);
  if (known) return known;
  const terms = examplesRead(skill.triggers.examples).map((example) =>
    [...keywordTerms(example)].filter((term) => !isCourtesy(term)),
  );
  exampleTerms.set(skill, terms);
  return terms;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
