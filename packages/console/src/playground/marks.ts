import type { Reason } from "@skillplane/contracts";

export interface Segment {
  start: number;
  text: string;
  /** The index of the skill whose score gained most from this text. */
  skill?: number;
}

const words = new Intl.Segmenter(undefined, { granularity: "word" });

function wordsOf(text: string): string[] {
  return [...words.segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment.toLowerCase());
}

/** Cuts a message into segments, so that the words which the skills matched can be marked. */
export function markMatches(message: string, skills: { reasons: Reason[] }[]): Segment[] {
  const weakestFirst = skills
    .flatMap(({ reasons }, place) => reasons.map((reason) => ({ ...reason, place })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => a.score - b.score);
  const skillByWord = new Map(
    weakestFirst.flatMap(({ matched, place }) => wordsOf(matched).map((word) => [word, place])),
  );

  const segments: Segment[] = [];
  for (const { segment, index } of words.segment(message)) {
    const skill = skillByWord.get(segment.toLowerCase());
    const last = segments.at(-1);
    if (last && last.skill === skill) last.text += segment;
    else segments.push({ start: index, text: segment, skill });
  }
  return segments;
}
