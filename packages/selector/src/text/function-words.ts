import * as stopword from "stopword";
import { fold } from "./term.ts";

const LANGUAGES = [
  stopword.eng,
  stopword.ara,
  stopword.ces,
  stopword.dan,
  stopword.deu,
  stopword.ell,
  stopword.fin,
  stopword.fra,
  stopword.hin,
  stopword.hun,
  stopword.ind,
  stopword.ita,
  stopword.nld,
  stopword.nob,
  stopword.pol,
  [...stopword.por, ...stopword.porBr],
  stopword.ron,
  stopword.rus,
  stopword.spa,
  stopword.swe,
  stopword.tur,
  stopword.ukr,
  stopword.vie,
];
const ENGLISH = 0;

/** It takes two to detect a language. One may be an English word or acronym, as `die` is. */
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

interface HasLexeme {
  lexeme: { folded: string; languages: readonly number[] };
}

/**
 * Drops the function words of the language that a text is in, unless that is English. An English
 * catalogue seldom has them, so they would count as rare and telling words.
 */
export function withoutForeignFunctionWords<W extends HasLexeme>(words: W[]): W[] {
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
