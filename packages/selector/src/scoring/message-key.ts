import { wholeMessageTerms } from "./triggers.ts";

/** Equal for messages that differ only in case, accents, spacing or end punctuation. */
export function messageKey(message: string): string {
  return wholeMessageTerms(message).example;
}
