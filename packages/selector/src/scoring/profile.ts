import { innerTerms } from "../text/compounds.ts";
import { isEverydayWord } from "../text/everyday.ts";
import { sectionsOf, withoutDisclaimers } from "../text/skill-text.ts";
import { type Field, type Hit, packHit } from "./hit.ts";
import { keywordsOf, pairTerm } from "./terms.ts";
import { triggerHits } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";

/** Every term of a skill. It depends on no other skill, so a change never touches the rest. */
export type Profile = ReadonlyMap<string, Hit>;

/** How one part of a skill counts, after BM25F but against fixed lengths, not the average. */
interface Weighting {
  field: Field;
  /** What one occurrence adds in a text of the usual length. */
  weight: number;
  /** In keywords. */
  usualLength: number;
  /** From 0 to 1: how far a longer text dilutes each of its words. */
  dilution: number;
}

const NAME: Weighting = { field: "name", weight: 2.5, usualLength: 2, dilution: 0.3 };
const SUMMARY: Weighting = { field: "summary", weight: 1, usualLength: 35, dilution: 0.7 };
const WHEN_TO_USE: Weighting = { ...SUMMARY, field: "whenToUse" };
const EXAMPLES: Weighting = { field: "examples", weight: 0.3, usualLength: 100, dilution: 0.5 };
const USAGE: Weighting = { field: "content", weight: 0.8, usualLength: 50, dilution: 0.5 };
const CONTENT: Weighting = { field: "content", weight: 0.13, usualLength: 900, dilution: 0.8 };

/** The amount at which a term has half its full strength. Repeating a word gains ever less. */
const HALF_STRENGTH = 2.2;

/** The content keeps only the pairs that it repeats. The rest would triple the index. */
const CONTENT_PAIR = { leastCount: 2, boost: 2 };

type Amounts = Map<string, { field: Field; amount: number }>;

export function profileOf(skill: IndexedSkill): Profile {
  const { usage, rest } = sectionsOf(skill.content);
  const amounts: Amounts = new Map();
  // A term is credited to the first field that holds it.
  addText(amounts, skill.name, NAME);
  addText(amounts, withoutDisclaimers(skill.summary), SUMMARY);
  addText(amounts, withoutDisclaimers(skill.whenToUse ?? ""), WHEN_TO_USE);
  addText(amounts, skill.triggers.examples.join("\n"), EXAMPLES);
  addText(amounts, usage, USAGE);
  addText(amounts, rest, CONTENT);
  for (const word of skill.name.split("-")) {
    if (isEverydayWord(word)) continue;
    for (const term of innerTerms(word)) add(amounts, term, "name", NAME.weight / 2);
  }

  const profile = triggerHits(skill);
  for (const [term, { field, amount }] of amounts) {
    profile.set(term, packHit(field, amount / (amount + HALF_STRENGTH)));
  }
  return profile;
}

function addText(amounts: Amounts, text: string, weighting: Weighting): void {
  const { field, weight, usualLength, dilution } = weighting;
  const words = keywordsOf(text);
  const amount = weight / (1 - dilution + (dilution * words.length) / usualLength);

  const pairCounts = new Map<string, number>();
  for (const [position, word] of words.entries()) {
    add(amounts, word.term, field, amount);
    const next = words[position + 1];
    const pair = next && pairTerm(text, word, next);
    if (pair) pairCounts.set(pair, (pairCounts.get(pair) ?? 0) + 1);
  }

  const { leastCount, boost } = weighting === CONTENT ? CONTENT_PAIR : { leastCount: 1, boost: 1 };
  for (const [pair, count] of pairCounts) {
    if (count >= leastCount || amounts.has(pair)) add(amounts, pair, field, boost * count * amount);
  }
}

function add(amounts: Amounts, term: string, field: Field, amount: number): void {
  const found = amounts.get(term);
  if (found) found.amount += amount;
  else amounts.set(term, { field, amount });
}
