import SearchableMap from "minisearch/SearchableMap";

// For typo correction, the unstemmed words of names and summaries are indexed with this prefix.
const SPELLING = "~";

/** In a shorter word, one wrong letter makes another word. */
const SHORTEST = 4;
const SHORTEST_WITH_TWO_TYPOS = 8;
const CORRECTABLE = new RegExp(`^[a-z]{${SHORTEST},24}$`);

/** Takes a folded spelling. */
export function isCorrectable(spelling: string): boolean {
  return CORRECTABLE.test(spelling);
}

export function spellingTerm(spelling: string): string {
  return SPELLING + spelling;
}

/** The word with each two neighbouring letters swapped, which edit distance counts as two typos. */
export function swaps(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

/** The spellings that a typo may be corrected to. */
export class Dictionary {
  /** A typo seldom hits the first letter, and a search within one letter's words is far quicker. */
  readonly #byInitial = new Map<string, SearchableMap<true>>();

  /** Ignores any term that `spellingTerm` did not make. */
  add(term: string): void {
    if (!term.startsWith(SPELLING)) return;
    const words = this.#byInitial.get(term.charAt(1)) ?? new SearchableMap<true>();
    this.#byInitial.set(term.charAt(1), words.set(term.slice(1), true));
  }

  remove(term: string): void {
    if (term.startsWith(SPELLING)) this.#byInitial.get(term.charAt(1))?.delete(term.slice(1));
  }

  /** The spellings within one typo of a word, or two of a long one, each with that number. */
  near(word: string): [spelling: string, typos: number][] {
    const mostTypos = word.length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2;
    const found = this.#byInitial.get(word.charAt(0))?.fuzzyGet(word, mostTypos) ?? [];
    return Array.from(found, ([spelling, [, typos]]) => [spelling, typos]);
  }
}
