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
const byWord = new Map<string, number[]>();
for (const [language, words] of LANGUAGES.entries()) {
  for (const word of new Set(words.map(fold))) {
    byWord.set(word, [...languagesOf(word), language]);
  }
}

export function languagesOf(folded: string): readonly number[] {
  return byWord.get(folded) ?? [];
}

interface Known {
  lexeme: { folded: string; languages: readonly number[] };
}

/**
 * Drops the function words of the language that a text is in, unless that is English. An English
 * catalogue seldom has them, so they would count as rare and telling words.
 */
export function withoutForeignFunctionWords<W extends Known>(words: W[]): W[] {
  const counts = new Array<number>(LANGUAGES.length).fill(0);
  const counted = new Set<string>();
  for (const { lexeme } of words) {
    if (lexeme.languages.length === 0 || counted.has(lexeme.folded)) continue;
    counted.add(lexeme.folded);
    for (const language of lexeme.languages) counts[language] = (counts[language] ?? 0) + 1;
  }
  const most = Math.max(...counts);
  if (most < LEAST_FUNCTION_WORDS || counts[ENGLISH] === most) return words;
  return words.filter(({ lexeme }) => !lexeme.languages.some((one) => counts[one] === most));
}
