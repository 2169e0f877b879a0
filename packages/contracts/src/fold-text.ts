const NOT_ASCII = /\P{ASCII}/u;

/** Normalising takes quadratic time in a run of combining marks, so runs are cut to 30. */
const PILED_MARKS = /([\p{M}ﾞﾟ]{30})[\p{M}ﾞﾟ]+/gu;

/** The form in which text is compared: lower case, without accents or width variants. */
export function foldText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(PILED_MARKS, "$1")
    .normalize("NFKD")
    .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .normalize("NFC");
}
