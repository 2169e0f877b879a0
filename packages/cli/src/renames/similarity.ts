/** The threshold that Git uses to detect a renamed file. */
const LEAST_SIMILARITY = 0.5;
/** Texts with fewer shingles in common are alike by chance, or through a template. */
const LEAST_SHARED = 5;

/** Scripts that are written without spaces give a word for each character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The keys of the texts that are alike, by Dice's coefficient over shingles. The closest first. */
export function similarPairs(
  left: ReadonlyMap<string, string>,
  right: ReadonlyMap<string, string>,
): [left: string, right: string][] {
  if (left.size === 0 || right.size === 0) return [];
  const postings = new Map<string, { key: string; size: number }[]>();
  for (const [key, text] of left) {
    const shingles = shinglesOf(text);
    const posting = { key, size: shingles.size };
    for (const shingle of shingles) {
      const others = postings.get(shingle);
      if (others) others.push(posting);
      else postings.set(shingle, [posting]);
    }
  }

  const found: { pair: [string, string]; similarity: number }[] = [];
  for (const [key, text] of right) {
    const shingles = shinglesOf(text);
    const counts = new Map<{ key: string; size: number }, number>();
    for (const shingle of shingles) {
      for (const posting of postings.get(shingle) ?? []) {
        counts.set(posting, (counts.get(posting) ?? 0) + 1);
      }
    }
    for (const [posting, shared] of counts) {
      const similarity = (2 * shared) / (posting.size + shingles.size);
      if (similarity < LEAST_SIMILARITY || shared < LEAST_SHARED) continue;
      found.push({ pair: [posting.key, key], similarity });
    }
  }
  return found.sort((a, b) => b.similarity - a.similarity).map(({ pair }) => pair);
}

/** Each two words that follow one another. */
function shinglesOf(text: string): Set<string> {
  const words = wordsOf(text);
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
