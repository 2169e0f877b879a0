import { limits } from "@skillplane/contracts";
import { diffArrays } from "diff";
import { withoutAngleBrackets } from "../read/summary.ts";
import { firstCharacters } from "../text.ts";

const WORD = /[\p{L}\p{N}]+/u;
const TOKENS = /[\p{L}\p{N}]+|./gsu;
/** A summary still ends as it did while most of this many last words remain. */
const LAST_WORDS = 5;
/** Enough of a description's end to recognise it by. */
const ENDING_CHARACTERS = 20;

/**
 * The description after an edit of its summary. A summary shows `<` as `‹`, and lacks the end of a
 * long description. Both come back, wherever the edit left the text alone.
 */
export function editDescription(description: string, summary: string): string {
  const shown = firstCharacters(description, limits.summaryCharacters).trimEnd();
  const rest = description.slice(shown.length);
  if (rest === "" && withoutAngleBrackets(shown) === shown) return summary;

  const old = shown.match(TOKENS) ?? [];
  const changes = diffArrays(old.map(withoutAngleBrackets), summary.match(TOKENS) ?? []);
  let edited = "";
  const wordsKept: boolean[] = [];
  for (const { added, removed, value } of changes) {
    const tokens = added ? value : old.splice(0, value.length);
    if (!removed) edited += tokens.join("");
    if (!added) wordsKept.push(...tokens.filter((token) => WORD.test(token)).map(() => !removed));
  }

  const lastWords = wordsKept.slice(-LAST_WORDS);
  const endsAsBefore = lastWords.filter(Boolean).length >= lastWords.length / 2;
  const hasRestAlready =
    edited.length > shown.length + rest.length / 2 &&
    edited.endsWith(description.slice(-ENDING_CHARACTERS));
  return endsAsBefore && !hasRestAlready ? edited + rest : edited;
}
