import { foldText as fold } from "@skillplane/contracts";
import { stem } from "porter2";

/** The stemmer leaves `PDFs` and `GPUs` alone. */
const ACRONYM_PLURAL = /^[^aeiouy]+(?:[^aeiouys]|u)s$/;

export { fold };

/** What a word is matched by: `Résumés` and `resume` give the same term. */
export function termOf(spelling: string): string {
  const folded = fold(spelling);
  return ACRONYM_PLURAL.test(folded) ? folded.slice(0, -1) : stem(folded);
}
