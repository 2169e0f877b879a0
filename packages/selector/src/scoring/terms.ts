import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced } from "../text/unspaced.ts";
import { splitWords, type Word } from "../text/words.ts";

/** Two keywords that stand near each other in one clause. */
export interface WordPair<W> {
  /** The same in either order, so that "review the code" matches "code review". */
  term: string;
  first: W;
  second: W;
}

/** The words of a text that can score. */
export function keywordsOf(text: string): Word[] {
  return splitWords(text).filter(({ term }) => !isStopTerm(term));
}

/** The pairs that each keyword makes with the next `reach` of them. */
export function pairsOf<W extends Word>(keywords: W[], reach: number): WordPair<W>[] {
  const pairs: WordPair<W>[] = [];
  for (const [position, first] of keywords.entries()) {
    if (isUnspaced(first.term)) continue;
    for (let distance = 1; distance <= reach; distance++) {
      const second = keywords[position + distance];
      if (second?.clause !== first.clause) break;
      if (first.term === second.term) continue;
      pairs.push({ term: pairTerm(first.term, second.term), first, second });
    }
  }
  return pairs;
}

/** The distinct terms of a text's keywords. */
export function keywordTerms(text: string): Set<string> {
  return new Set(keywordsOf(text).map(({ term }) => term));
}

export function isPair(term: string): boolean {
  return term.includes(" ");
}

export function pairTerm(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}
