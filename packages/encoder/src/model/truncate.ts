import { MAX_TOKENS } from "./identity.ts";

/** Prose averages four or five characters a token, so only padding and the like lose by this. */
const MAX_CHARACTERS = 16 * MAX_TOKENS;

/** Drops what the model would not read, so that a huge text costs no more than a long one. */
export function truncate(text: string): string {
  return text.slice(0, MAX_CHARACTERS);
}
