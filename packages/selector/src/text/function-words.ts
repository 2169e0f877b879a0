import {
  ara,
  ces,
  dan,
  deu,
  ell,
  eng,
  fin,
  fra,
  hin,
  hun,
  ind,
  ita,
  nld,
  nob,
  pol,
  por,
  porBr,
  ron,
  rus,
  spa,
  swe,
  tur,
  ukr,
  vie,
} from "stopword";
import { fold } from "./term.ts";
import type { Word } from "./words.ts";

const LANGUAGES = [
  eng,
  ara,
  ces,
  dan,
  deu,
  ell,
  fin,
  fra,
  hin,
  hun,
  ind,
  ita,
  nld,
  nob,
  pol,
  [...por, ...porBr],
  ron,
  rus,
  spa,
  swe,
  tur,
  ukr,
  vie,
];
const ENGLISH = 0;

/** One alone is as likely an English word or an acronym, such as `die` or `ai`. */
const LEAST_FUNCTION_WORDS = 2;

/** By folded spelling, the languages in which a word is a function word, as places in the list. */
const languagesOf = new Map<string, number[]>();
for (const [language, words] of LANGUAGES.entries()) {
  for (const word of new Set(words.map(fold))) {
    languagesOf.set(word, [...(languagesOf.get(word) ?? []), language]);
  }
}

/**
 * Drops the function words of the language that a text is in, unless that is English. An English
 * catalogue seldom has them, so they would count as rare and telling words.
 */
export function withoutForeignFunctionWords(text: string, words: Word[]): Word[] {
  const spellings = words.map(({ start, end }) => fold(text.slice(start, end)));
  const counts = new Array<number>(LANGUAGES.length).fill(0);
  for (const spelling of new Set(spellings)) {
    for (const language of languagesOf.get(spelling) ?? []) {
      counts[language] = (counts[language] ?? 0) + 1;
    }
  }
  const most = Math.max(...counts);
  if (most < LEAST_FUNCTION_WORDS || counts[ENGLISH] === most) return words;
  return words.filter(
    (_, at) => !languagesOf.get(spellings[at] ?? "")?.some((language) => counts[language] === most),
  );
}
