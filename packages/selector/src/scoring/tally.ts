import { isStopTerm } from "../text/everyday.ts";
import { isUnspaced } from "../text/unspaced.ts";
import { forEachWord } from "../text/words.ts";
import { pairTerm } from "./terms.ts";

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

interface Keyword extends TermCount {
  /** The order of first use. */
  number: number;
  /** The neighbour of each use, where that has a lower number. So a pair is noted on one side. */
  neighbours: Keyword[];
  /** Scratch space for counting this word among another's neighbours. */
  meetings: number;
}

/** The content is most of what is indexed, so this makes no object or string for a single use. */
export function tally(text: string): Tally {
  const byTerm = new Map<string, Keyword | "stop word">();
  const words: Keyword[] = [];
  let length = 0;
  let last: Keyword | undefined;
  let lastClause = -1;

  forEachWord(text, (term, clause) => {
    let word = byTerm.get(term);
    if (word === undefined) {
      word = isStopTerm(term)
        ? "stop word"
        : { term, count: 0, number: words.length, neighbours: [], meetings: 0 };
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

function recurringPairs(words: Keyword[]): TermCount[] {
  const pairs: TermCount[] = [];
  for (const { term, neighbours } of words) {
    if (neighbours.length < 2) continue;
    for (const neighbour of neighbours) neighbour.meetings++;
    for (const neighbour of neighbours) {
      const count = neighbour.meetings;
      neighbour.meetings = 0;
      if (count > 1 && !isUnspaced(term))
        pairs.push({ term: pairTerm(term, neighbour.term), count });
    }
  }
  return pairs;
}
