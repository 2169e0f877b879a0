import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced, splitWords, type Word } from "../text/words.ts";

/** Two keywords that stand near each other in one clause. */
export interface Pair {
  /** The same in either order, so that "review the code" matches "code review". */
  term: string;
  first: Word;
  second: Word;
}

const CLAUSE_BREAK = /[.,;:!?\n|]/;

/** The words of a text that can score. */
export function keywordsOf(text: string): Word[] {
  return splitWords(text).filter(({ term }) => !isStopTerm(term));
}

/** The pairs that each keyword makes with the next `reach` of them. */
export function pairsOf(text: string, keywords: Word[], reach: number): Pair[] {
  const pairs: Pair[] = [];
  for (const [position, first] of keywords.entries()) {
    if (isUnspaced(first.term)) continue;
    for (let distance = 1; distance <= reach; distance++) {
      const second = keywords[position + distance];
      if (!second || CLAUSE_BREAK.test(text.slice(first.end, second.start))) break;
      if (first.term < second.term)
        pairs.push({ term: `${first.term} ${second.term}`, first, second });
      if (second.term < first.term)
        pairs.push({ term: `${second.term} ${first.term}`, first, second });
    }
  }
  return pairs;
}
