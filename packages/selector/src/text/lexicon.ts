import { LRUCache } from "lru-cache";
import { innerTerms } from "./compounds.ts";
import { everydayRarity, isStopTerm } from "./everyday.ts";
import { languagesOf } from "./function-words.ts";
import { fold } from "./term.ts";
import { forEachWord, intern, type Word } from "./words.ts";

/** What is known of a spelling, whatever the message and the catalogue. */
export interface Lexeme {
  spelling: string;
  folded: string;
  isStopWord: boolean;
  /** The languages in which it is a function word. */
  languages: readonly number[];
  rarity: number;
  /** The words inside it, if it is a compound. */
  inner: readonly { term: string; rarity: number }[];
}

export interface Token extends Word {
  lexeme: Lexeme;
}

/** Working these out takes a dozen look-ups, and messages keep using the same few thousand words. */
const lexemes = new LRUCache<string, Lexeme>({ max: 20_000 });

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  forEachWord(text, (term, clause, start, end) => {
    const spelling = text.slice(start, end);
    const lexeme = lexemes.get(spelling) ?? addLexeme(intern(spelling), term);
    tokens.push({ term, start, end, clause, lexeme });
  });
  return tokens;
}

function addLexeme(spelling: string, term: string): Lexeme {
  const folded = fold(spelling);
  const lexeme = {
    spelling,
    folded,
    isStopWord: isStopTerm(term),
    languages: languagesOf(folded),
    rarity: everydayRarity(term),
    inner: innerTerms(spelling).map((part) => ({ term: part, rarity: everydayRarity(part) })),
  };
  lexemes.set(spelling, lexeme);
  return lexeme;
}
