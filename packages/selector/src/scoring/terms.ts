import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced } from "../text/unspaced.ts";
import { splitWords, type Word } from "../text/words.ts";

/** Two keywords that stand near each other in one clause. */
export interface Pair {
  /** The same in either order, so that "review the code" matches "code review". */
  term: string;
  first: Word;
  second: Word;
}

export interface TermCount {
  term: string;
  count: number;
}

/** How often a long text uses each of its terms. */
interface Tally {
  /** The number of keywords in the text. */
  length: number;
  words: TermCount[];
  /** Only neighbours, and only those that recur: the rest would make up most of an index. */
  pairs: TermCount[];
}

/** The words of a text that can score. */
export function keywordsOf(text: string): Word[] {
  return splitWords(text).filter(({ term }) => !isStopTerm(term));
}

/** The pairs that each keyword makes with the next `reach` of them. */
export function pairsOf(keywords: Word[], reach: number): Pair[] {
  const pairs: Pair[] = [];
  for (const [position, first] of keywords.entries()) {
    if (isUnspaced(first.term)) continue;
    for (let distance = 1; distance <= reach; distance++) {
      const second = keywords[position + distance];
      if (second?.clause !== first.clause) break;
      if (first.term !== second.term) pairs.push({ term: pairTerm(first, second), first, second });
    }
  }
  return pairs;
}

/** The content is most of what is indexed, so its words go by number until they are counted. */
export function tally(text: string): Tally {
  const keywords = keywordsOf(text);
  const { length } = keywords;
  const byTerm = new Map<string, TermCount & { number: number }>();
  const pairCodes = new Float64Array(length);
  let pairCount = 0;
  let lastNumber = -1;
  let lastClause = -1;
  for (const { term, clause } of keywords) {
    let word = byTerm.get(term);
    if (!word) {
      word = { term, count: 0, number: byTerm.size };
      byTerm.set(term, word);
    }
    word.count++;
    const { number } = word;
    if (clause === lastClause && number !== lastNumber) {
      pairCodes[pairCount++] = Math.min(lastNumber, number) * length + Math.max(lastNumber, number);
    }
    lastNumber = number;
    lastClause = clause;
  }

  const words = [...byTerm.values()];
  const pairs: TermCount[] = [];
  for (const [code, count] of recurring(pairCodes.subarray(0, pairCount))) {
    const first = words[Math.floor(code / length)];
    const second = words[code % length];
    if (!first || !second || isUnspaced(first.term)) continue;
    pairs.push({ term: pairTerm(first, second), count });
  }
  return { length, words, pairs };
}

/** The codes that occur more than once, with their counts. */
function recurring(codes: Float64Array): Map<number, number> {
  const counts = new Map<number, number>();
  let previous = -1;
  for (const code of codes.sort()) {
    if (code === previous) counts.set(code, (counts.get(code) ?? 1) + 1);
    previous = code;
  }
  return counts;
}

function pairTerm({ term: a }: { term: string }, { term: b }: { term: string }): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}
