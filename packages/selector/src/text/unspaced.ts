import { termOf } from "./term.ts";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
/** The long-vowel marks belong to no one script. */
const UNSPACED = `${SCRIPTS.map((script) => `\\p{sc=${script}}`).join("")}ーｰ`;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");

/** In Japanese, a change of script mostly marks a new word. */
const SCRIPT_RUN = new RegExp(
  [
    "\\p{sc=Han}+",
    "[\\p{sc=Katakana}ーｰﾞﾟ\\p{M}]+",
    `(?:(?![\\p{sc=Han}\\p{sc=Katakana}])[${UNSPACED}\\p{M}])+`,
    `[^${UNSPACED}]+`,
  ].join("|"),
  "gu",
);
const CHARACTER = /.[\p{M}ﾞﾟ]*/gu;

/** A term, and where its word stands in the text. */
export interface TermSpan {
  term: string;
  start: number;
  end: number;
}

/** Whether the text has a script in which spaces do not mark the words. */
export function isUnspaced(text: string): boolean {
  return HAS_UNSPACED.test(text);
}

/** Overlapping pairs of characters, which need no dictionary and are the same on every machine. */
export function splitUnspaced(text: string, offset: number): TermSpan[] {
  return [...text.matchAll(SCRIPT_RUN)].flatMap(({ 0: run, index }) => {
    let start = offset + index;
    if (!isUnspaced(run)) return { term: termOf(run), start, end: start + run.length };

    const characters = run.match(CHARACTER) ?? [];
    return characters.slice(0, Math.max(1, characters.length - 1)).map((character, position) => {
      const pair = character + (characters[position + 1] ?? "");
      const span = { term: pair.normalize("NFKC"), start, end: start + pair.length };
      start += character.length;
      return span;
    });
  });
}
