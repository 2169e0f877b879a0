import { foldText } from "./fold-text.ts";

/** Any white space but a single space, which needs no replacing. */
const ODD_SPACING = /\s{2,}|[^\S ]/g;
const END_PUNCTUATION = /[\s.,;:!?。、…]/;

/**
 * Equal for messages that differ only in case, accents, spacing or end punctuation. Examples and
 * counter-examples are matched by it.
 */
export function messageKey(message: string): string {
  const text = foldText(message).replace(ODD_SPACING, " ").replaceAll("’", "'").trimStart();
  let end = text.length;
  while (END_PUNCTUATION.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
