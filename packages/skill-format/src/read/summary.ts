import { limits } from "@skillplane/contracts";
import { firstCharacters } from "../text.ts";

const ELEMENT_TAG = /<\/?[\p{L}_][\p{L}\p{N}_:.-]*(?:\s[^<>]*|\/)?>/u;
/** Comments, declarations, processing instructions and chat-template tokens. */
const OTHER_MARKUP = /<[!?|][^<>]*>/;

/** A description in the form that goes into prompts, where it must not open or close a tag. */
export function summarize(description: string): string {
  return withoutAngleBrackets(firstCharacters(description, limits.summaryCharacters));
}

export function withoutAngleBrackets(text: string): string {
  return text.replaceAll("<", "‹").replaceAll(">", "›");
}

/** True for `<b>` and `</skill>`, false for `a < b` and `<ada@example.com>`. */
export function hasMarkupTag(text: string): boolean {
  return ELEMENT_TAG.test(text) || OTHER_MARKUP.test(text);
}
