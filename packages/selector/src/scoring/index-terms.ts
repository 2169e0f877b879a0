import { definingTermsOf } from "../glossary/definitions.ts";
import { innerTerms } from "../text/compounds.ts";
import { isEverydayWord } from "../text/everyday.ts";
import { sectionsOf, withoutDisclaimers } from "../text/skill-text.ts";
import { fold } from "../text/term.ts";
import { withExamples } from "./examples.ts";
import { type Hit, type IndexedField, packHit, type TermHit } from "./hit.ts";
import { indexedPart, strongestTerms } from "./index-limits.ts";
import { isCorrectable, spellingTerm } from "./spelling.ts";
import { type TermCount, termFrequenciesOf } from "./term-frequencies.ts";
import { keywordsOf, pairsOf } from "./terms.ts";
import { triggerHits } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";

/** The weighting of one field, as in BM25F, but with a fixed length in place of the average. */
interface Weighting {
  field: IndexedField;
  /** What one occurrence adds in a text of the usual length. */
  weight: number;
  /** In keywords. */
  usualLength: number;
  /** From 0 to 1: how far a longer text dilutes each of its words. */
  dilution: number;
}

const NAME: Weighting = { field: "name", weight: 2.5, usualLength: 2, dilution: 0.6 };
const SUMMARY: Weighting = { field: "summary", weight: 1, usualLength: 35, dilution: 0.7 };
const WHEN_TO_USE: Weighting = { ...SUMMARY, field: "whenToUse" };
const USAGE: Weighting = { field: "content", weight: 0.8, usualLength: 50, dilution: 0.5 };
const CONTENT: Weighting = { field: "content", weight: 0.13, usualLength: 900, dilution: 0.8 };

/** The amount at which a term has half its full strength. Repeating a word gains ever less. */
const HALF_STRENGTH = 2.2;

/** The cap on what the content adds for one word: little more than one use in the summary. */
const MOST_FROM_CONTENT = 1.2;
/** A pair of words that the content repeats is probably jargon, so its amount is multiplied. */
const CONTENT_PAIR_BOOST = 2;

type Amounts = Map<string, { field: IndexedField; amount: number }>;

/** The terms to index a skill under. They depend on no other skill, so updates are independent. */
export function indexTermsOf(whole: IndexedSkill): TermHit[] {
  const skill = indexedPart(whole);
  const { usage, rest } = sectionsOf(skill.content);
  const amounts: Amounts = new Map();
  // A term is credited to the first field that has it.
  addName(amounts, skill.name);
  addText(amounts, withoutDisclaimers(skill.summary), SUMMARY);
  addText(amounts, withoutDisclaimers(skill.whenToUse ?? ""), WHEN_TO_USE);
  addText(amounts, usage, USAGE);

  const hits = addContent(amounts, rest);
  for (const [term, { field, amount }] of amounts) {
    hits.push({ term, hit: hitOf(field, amount) });
  }
  const taught = strongestTerms(withExamples(hits, skill.triggers));
  for (const [term, hit] of triggerHits(skill)) taught.push({ term, hit });
  for (const term of [...spellingTerms(skill), ...definingTermsOf(whole)]) {
    taught.push({ term, hit: packHit("content", 0) });
  }
  return taught;
}

function spellingTerms({ name, summary, whenToUse = "" }: IndexedSkill): Set<string> {
  const spellings = fold(`${name} ${summary} ${whenToUse}`).match(/\p{L}+/gu) ?? [];
  return new Set(spellings.filter(isCorrectable).map(spellingTerm));
}

function addName(amounts: Amounts, name: string): void {
  addText(amounts, name, NAME, 2);
  for (const word of name.split("-")) {
    if (isEverydayWord(word)) continue;
    for (const term of innerTerms(word)) add(amounts, term, "name", NAME.weight / 2);
  }
}

function addText(amounts: Amounts, text: string, weighting: Weighting, pairReach = 1): void {
  const words = keywordsOf(text);
  const amount = amountPerOccurrence(weighting, words.length);
  for (const { term } of [...words, ...pairsOf(words, pairReach)]) {
    add(amounts, term, weighting.field, amount);
  }
}

/** Adds to the terms that `amounts` has, and returns the hits of those that only the content has. */
function addContent(amounts: Amounts, text: string): TermHit[] {
  const { length, words, pairs } = termFrequenciesOf(text);
  const perOccurrence = amountPerOccurrence(CONTENT, length);
  const hits: TermHit[] = [];
  function addAll(counts: TermCount[], boost: number): void {
    for (const { term, count } of counts) {
      const amount = boost * Math.min(MOST_FROM_CONTENT, count * perOccurrence);
      const found = amounts.get(term);
      if (found) found.amount += amount;
      else hits.push({ term, hit: hitOf("content", amount) });
    }
  }
  addAll(words, 1);
  addAll(pairs, CONTENT_PAIR_BOOST);
  return hits;
}

function hitOf(field: IndexedField, amount: number): Hit {
  return packHit(field, amount / (amount + HALF_STRENGTH));
}

function amountPerOccurrence({ weight, usualLength, dilution }: Weighting, length: number): number {
  return weight / (1 - dilution + (dilution * length) / usualLength);
}

function add(amounts: Amounts, term: string, field: IndexedField, amount: number): void {
  const found = amounts.get(term);
  if (found) found.amount += amount;
  else amounts.set(term, { field, amount });
}
