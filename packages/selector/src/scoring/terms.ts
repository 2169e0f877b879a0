import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced, splitWords, type Word } from "../text/words.ts";

const CLAUSE_BREAK = /[.,;:!?\n|]/;

/** The words of a text that can score. */
export function keywordsOf(text: string): Word[] {
  return splitWords(text).filter(({ term }) => !isStopTerm(term));
}

/**
 * The term for two successive keywords of one clause, or undefined if they make no pair.
 * Their order is ignored, so that "review the code" matches "code review".
 */
export function pairTerm(text: string, first: Word, second: Word): string | undefined {
  if (first.term === second.term || isUnspaced(first.term)) return undefined;
  if (CLAUSE_BREAK.test(text.slice(first.end, second.start))) return undefined;
  return first.term < second.term ? `${first.term} ${second.term}` : `${second.term} ${first.term}`;
}
