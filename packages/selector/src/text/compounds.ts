import { isEverydayWord, isStopTerm } from "./everyday.ts";
import { termOf } from "./term.ts";

const SHORTEST_PART = 4;
const SHORTEST_REST = 2;
const LONGEST_COMPOUND = 24;

/**
 * The terms of the everyday words that a longer word begins and ends with, which the stemmer
 * misses: `dealership` holds `dealer`, and `brandfetch` holds `brand` and `fetch`.
 */
export function innerTerms(spelling: string): string[] {
  if (spelling.length > LONGEST_COMPOUND) return [];
  const word = spelling.toLowerCase();
  for (let end = word.length - SHORTEST_REST; end >= SHORTEST_PART; end--) {
    const head = word.slice(0, end);
    if (!isEverydayWord(head)) continue;
    const tail = word.slice(end);
    const parts = tail.length >= SHORTEST_PART && isEverydayWord(tail) ? [head, tail] : [head];
    const whole = termOf(word);
    const terms = parts.map(termOf).filter((term) => term !== whole && !isStopTerm(term));
    if (terms.length > 0) return terms;
  }
  return [];
}
