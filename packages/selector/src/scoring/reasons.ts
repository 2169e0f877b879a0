import type { Reason } from "@skillplane/contracts";

/** What one query term, or the meaning, adds to one skill's score. */
export type ScorePart = Omit<Reason, "share">;

const MOST_LISTED = 8;
const MOST_CHARACTERS = 120;

/** Scores have three decimals. */
export function round(score: number): number {
  return Math.round(score * 1000) / 1000;
}

/** The largest parts singly and the rest by field, rounded so that they still add up to `score`. */
export function explain(parts: ScorePart[], score: number): Reason[] {
  const sorted = parts.toSorted((a, b) => b.score - a.score);
  const listed = [...sorted.slice(0, MOST_LISTED), ...mergeByField(sorted.slice(MOST_LISTED))];

  const reasons: Reason[] = [];
  let exact = 0;
  let given = 0;
  for (const part of listed) {
    exact += part.score;
    const total = part === listed.at(-1) ? score : Math.min(score, round(exact));
    const added = round(total - given);
    given = total;
    if (added === 0) continue;
    const { field, matched } = part;
    reasons.push({ field, matched: shorten(matched), score: added, share: added / score });
  }
  return reasons.sort((a, b) => b.score - a.score);
}

function mergeByField(parts: ScorePart[]): Iterable<ScorePart> {
  const merged = new Map<string, ScorePart>();
  for (const { field, matched, score } of parts) {
    const before = merged.get(field);
    merged.set(field, {
      field,
      matched: before ? `${before.matched}, ${matched}` : matched,
      score: score + (before?.score ?? 0),
    });
  }
  return merged.values();
}

function shorten(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS - 1).toWellFormed()}…`;
}
