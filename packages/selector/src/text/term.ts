import { stem } from "porter2";

/** The stemmer leaves `PDFs` and `GPUs` alone. */
const ACRONYM_PLURAL = /^[^aeiouy]+(?:[^aeiouys]|u)s$/;
const NOT_ASCII = /\P{ASCII}/u;

/** Normalising sorts a run of marks in quadratic time, and no language piles up this many. */
const PILED_MARKS = /([\p{M}ﾞﾟ]{30})[\p{M}ﾞﾟ]+/gu;

/** Lower case, without accents or width variants. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(PILED_MARKS, "$1")
    .normalize("NFKD")
    .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .normalize("NFC");
}

/** What a word is matched by: `Résumés` and `resume` give the same term. */
export function termOf(spelling: string): string {
  const folded = fold(spelling);
  return ACRONYM_PLURAL.test(folded) ? folded.slice(0, -1) : stem(folded);
}
