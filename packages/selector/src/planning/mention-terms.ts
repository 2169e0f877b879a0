// "/ship-release" asks for one skill. Its words are no request for another, such as `release-notes`.

import type { Match } from "../ranking/types.ts";
import { keywordsOf } from "../scoring/terms.ts";

/** The terms that a text has only within the names of the skills that it mentions. */
export function termsOnlyInMentions(text: string, names: readonly string[]): Set<string> {
  if (names.length === 0) return new Set();
  const unseen = new Map<string, number>();
  for (const term of names.flatMap(termsOf)) unseen.set(term, (unseen.get(term) ?? 0) + 1);
  for (const term of termsOf(text)) {
    const count = unseen.get(term);
    if (count === 0) unseen.delete(term);
    else if (count !== undefined) unseen.set(term, count - 1);
  }
  return new Set(unseen.keys());
}

/** Whether a match shares words with the message, and all of them are among these terms. */
export function restsOn(terms: ReadonlySet<string>, match: Match<unknown>): boolean {
  if (terms.size === 0) return false;
  const shared = match.reasons().flatMap(({ matched }) => termsOf(matched));
  return shared.length > 0 && shared.every((term) => terms.has(term));
}

function termsOf(text: string): string[] {
  return keywordsOf(text).map(({ term }) => term);
}
