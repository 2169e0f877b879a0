import { fold, splitWords, type Word } from "../text/words.ts";
import { type Hit, packHit } from "./hit.ts";
import type { IndexedSkill } from "./types.ts";

// Triggers are indexed beside the words, under terms that no word can spell.
const EXAMPLE = "=";
const COUNTER_EXAMPLE = "!";
const PHRASE = '"';
const PHRASE_OPENING = "…";

const END_PUNCTUATION = /[\s.,;:!?。、…]/;

export function triggerHits({ triggers }: IndexedSkill): Map<string, Hit> {
  const hits = new Map<string, Hit>();
  for (const example of triggers.examples) {
    hits.set(EXAMPLE + canonical(example), packHit("examples", 1));
  }
  for (const counterExample of triggers.counterExamples) {
    hits.set(COUNTER_EXAMPLE + canonical(counterExample), packHit("examples", 1));
  }
  for (const phrase of triggers.phrases) {
    let opening = "";
    for (const { term } of splitWords(phrase)) {
      opening += ` ${term}`;
      hits.set(PHRASE_OPENING + opening, packHit("phrases", 1));
    }
    hits.set(PHRASE + opening, packHit("phrases", 1));
  }
  return hits;
}

/** The terms under which a skill would hold this message as a trigger. */
export function wholeMessageTerms(message: string): { example: string; counterExample: string } {
  const text = canonical(message);
  return { example: EXAMPLE + text, counterExample: COUNTER_EXAMPLE + text };
}

/** Each key phrase in the message, once. `isHeld` says whether any skill holds a term. */
export function findPhrases(message: string, isHeld: (term: string) => boolean): Word[] {
  const words = splitWords(message);
  const found = new Map<string, Word>();
  for (const [first, { start }] of words.entries()) {
    let opening = "";
    for (let next = first, word = words[next]; word; word = words[++next]) {
      opening += ` ${word.term}`;
      if (!isHeld(PHRASE_OPENING + opening)) break;
      const term = PHRASE + opening;
      if (!found.has(term) && isHeld(term)) found.set(term, { term, start, end: word.end });
    }
  }
  return [...found.values()];
}

/** The same text whatever its case, accents, spacing and end punctuation. */
function canonical(message: string): string {
  const text = fold(message).replace(/\s+/g, " ").replaceAll("’", "'").trimStart();
  let end = text.length;
  while (END_PUNCTUATION.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
