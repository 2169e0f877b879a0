import type { Reason } from "@skillplane/contracts";

export interface Stretch {
  start: number;
  text: string;
  /** The place, among the skills given, of the first that matched this text. */
  skill?: number | undefined;
}

const words = new Intl.Segmenter(undefined, { granularity: "word" });

function wordsOf(text: string): string[] {
  return [...words.segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment.toLowerCase());
}

/** Cuts a message into stretches, so that the words which the skills matched can be marked. */
export function markMatches(message: string, skills: { reasons: Reason[] }[]): Stretch[] {
  const skillByWord = new Map<string, number>();
  for (const [place, { reasons }] of skills.entries()) {
    const matched = reasons
      .filter(({ score }) => score > 0)
      .flatMap(({ matched }) => wordsOf(matched));
    for (const word of matched) if (!skillByWord.has(word)) skillByWord.set(word, place);
  }

  const stretches: Stretch[] = [];
  for (const { segment, index } of words.segment(message)) {
    const skill = skillByWord.get(segment.toLowerCase());
    const last = stretches.at(-1);
    if (last && last.skill === skill) last.text += segment;
    else stretches.push({ start: index, text: segment, skill });
  }
  return stretches;
}
