import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced } from "../text/unspaced.ts";
import { forEachWord } from "../text/words.ts";
import { pairTerm } from "./terms.ts";

export interface TermCount {
  term: string;
  count: number;
}

/** How often a long text uses each of its terms. */
interface TermFrequencies {
  /** The number of keywords in the text. */
  length: number;
  words: TermCount[];
  /** Only neighbours, and only those that recur: the rest would make up most of an index. */
  pairs: TermCount[];
}

interface CountedKeyword extends TermCount {
  /** The order of first use. */
  number: number;
  /** The word next to each use, if its `number` is lower, so that each pair is recorded once. */
  neighbours: CountedKeyword[];
  /** Scratch space for counting this word among another's neighbours. */
  pairCount: number;
}

/** Allocates nothing for each occurrence, since most of the time spent indexing goes here. */
export function termFrequenciesOf(text: string): TermFrequencies {
  const byTerm = new Map<string, CountedKeyword | "stop word">();
  const words: CountedKeyword[] = [];
  let length = 0;
  let last: CountedKeyword | undefined;
  let lastClause = -1;

  forEachWord(text, (term, clause) => {
    let word = byTerm.get(term);
    if (word === undefined) {
      word = isStopTerm(term)
        ? "stop word"
        : { term, count: 0, number: words.length, neighbours: [], pairCount: 0 };
      byTerm.set(term, word);
      if (word !== "stop word") words.push(word);
    }
    if (word === "stop word") return;
    if (last && clause === lastClause) {
      if (last.number < word.number) word.neighbours.push(last);
      if (word.number < last.number) last.neighbours.push(word);
    }
    word.count++;
    length++;
    last = word;
    lastClause = clause;
  });
  return { length, words, pairs: recurringPairs(words) };
}

function recurringPairs(words: CountedKeyword[]): TermCount[] {
  const pairs: TermCount[] = [];
  for (const { term, neighbours } of words) {
    if (neighbours.length < 2) continue;
    for (const neighbour of neighbours) neighbour.pairCount++;
    for (const neighbour of neighbours) {
      const count = neighbour.pairCount;
      neighbour.pairCount = 0;
      if (count > 1 && !isUnspaced(term))
        pairs.push({ term: pairTerm(term, neighbour.term), count });
    }
  }
  return pairs;
}
