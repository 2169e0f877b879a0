import { stem } from "porter2";

/** A word of a text: the term it is matched by, and where it stands. */
export interface Word {
  term: string;
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,255}(?:(?:\+\+|#)(?![\p{L}\p{N}]))?/gu;

/** Scripts in which spaces do not mark the words. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ーｰ";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const SCRIPT_RUN = new RegExp(
  `\\p{sc=Han}+|[\\p{sc=Katakana}ーｰﾞﾟ\\p{M}]+|(?:(?![\\p{sc=Han}\\p{sc=Katakana}])[${UNSPACED}\\p{M}])+|[^${UNSPACED}]+`,
  "gu",
);
const CHARACTER = /.[\p{M}ﾞﾟ]*/gu;

/** The stemmer leaves `PDFs` and `GPUs` alone. */
const ACRONYM_PLURAL = /^[^aeiouy]+(?:[^aeiouys]|u)s$/;

const MOST_REMEMBERED = 50_000;
const termBySpelling = new Map<string, string>();

/** Lower case, without accents or width variants. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .normalize("NFC");
}

/** `Résumés` and `resume` give the same term. */
export function termOf(spelling: string): string {
  const folded = fold(spelling);
  return ACRONYM_PLURAL.test(folded) ? folded.slice(0, -1) : stem(folded);
}

/** Chinese, Japanese and the like are read as overlapping pairs of characters. */
export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: spelling, index: start } of text.matchAll(WORD)) {
    const known = termBySpelling.get(spelling);
    if (known === undefined && HAS_UNSPACED.test(spelling)) {
      words.push(...splitUnspaced(spelling, start));
    } else {
      words.push({ term: known ?? remember(spelling), start, end: start + spelling.length });
    }
  }
  return words;
}

export function isUnspaced(text: string): boolean {
  return HAS_UNSPACED.test(text);
}

function remember(spelling: string): string {
  if (termBySpelling.size >= MOST_REMEMBERED) termBySpelling.clear();
  // A substring keeps its whole source text alive; a copy does not.
  const copy = structuredClone(spelling);
  const term = termOf(copy);
  termBySpelling.set(copy, term);
  return term;
}

function splitUnspaced(text: string, offset: number): Word[] {
  return [...text.matchAll(SCRIPT_RUN)].flatMap(({ 0: run, index }) => {
    let start = offset + index;
    if (!isUnspaced(run)) return { term: termOf(run), start, end: start + run.length };

    const characters = run.match(CHARACTER) ?? [];
    return characters.slice(0, Math.max(1, characters.length - 1)).map((character, position) => {
      const pair = character + (characters[position + 1] ?? "");
      const word = { term: pair.normalize("NFKC"), start, end: start + pair.length };
      start += character.length;
      return word;
    });
  });
}
