import { limits, messageKey } from "@skillplane/contracts";
import { everydayRarity } from "../text/everyday.ts";
import { fold } from "../text/term.ts";
import type { TermSpan } from "../text/unspaced.ts";
import { splitWords } from "../text/words.ts";
import { type Hit, packHit } from "./hit.ts";
import type { IndexedSkill } from "./types.ts";

// Triggers share the inverted index with words. These prefixes keep the kinds of term apart.
const NAME = "@";
const EXAMPLE = "=";
const COUNTER_EXAMPLE = "!";
const PENALTY = "-";
const PHRASE = '"';
const PHRASE_OPENING = "…";

/** A one-word name must be this rare to be a trigger. `search` or `weather` may be small talk. */
const DISTINCTIVE_RARITY = 0.85;

/** A skill with more key phrases than this gets proportionally less from each one. */
const FULL_PHRASES = 32;
/** A longer phrase is matched by its opening, which bounds the work at each word of a message. */
const PHRASE_WORDS = 16;

export function triggerHits({ name, triggers }: IndexedSkill): Map<string, Hit> {
  const hits = new Map<string, Hit>();
  if (isDistinctive(name)) hits.set(nameTerm(name), packHit("name", 1));
  for (const example of triggers.examples) {
    hits.set(EXAMPLE + messageKey(example), packHit("examples", 1));
  }
  for (const counterExample of triggers.counterExamples) {
    hits.set(COUNTER_EXAMPLE + messageKey(counterExample), packHit("examples", 1));
  }
  const phraseHit = packHit("phrases", Math.min(1, FULL_PHRASES / triggers.phrases.length));
  for (const phrase of triggers.phrases) {
    let opening = "";
    for (const { term } of splitWords(phrase).slice(0, PHRASE_WORDS)) {
      opening += ` ${term}`;
      hits.set(PHRASE_OPENING + opening, phraseHit);
    }
    hits.set(PHRASE + opening, phraseHit);
  }
  return hits;
}

/** The same for `ef-core`, `EF Core` and `efcore`. */
export function nameTerm(spelling: string): string {
  if (spelling.length > 2 * limits.nameCharacters) return NAME;
  return NAME + fold(spelling).replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** The index term for a word that lowers a skill's score. */
export function penaltyTerm(term: string): string {
  return PENALTY + term;
}

/** The index terms that this message would have as an example and as a counter-example. */
export function wholeMessageTerms(message: string): { example: string; counterExample: string } {
  const text = messageKey(message);
  return { example: EXAMPLE + text, counterExample: COUNTER_EXAMPLE + text };
}

/** Each key phrase in the message, once. `isIndexed` says whether any skill has a term. */
export function findPhrases(message: string, isIndexed: (term: string) => boolean): TermSpan[] {
  const words = splitWords(message);
  const found = new Map<string, TermSpan>();
  for (const [first, { start }] of words.entries()) {
    let opening = "";
    for (let next = first, word = words[next]; word; word = words[++next]) {
      opening += ` ${word.term}`;
      if (!isIndexed(PHRASE_OPENING + opening)) break;
      const term = PHRASE + opening;
      if (!found.has(term) && isIndexed(term)) found.set(term, { term, start, end: word.end });
    }
  }
  return [...found.values()];
}

function isDistinctive(name: string): boolean {
  const words = splitWords(name);
  return words.length > 1 || words.some(({ term }) => everydayRarity(term) >= DISTINCTIVE_RARITY);
}
