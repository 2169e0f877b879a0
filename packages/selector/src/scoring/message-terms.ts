import type { Passage, Role } from "../query/passages.ts";
import { everydayRarity } from "../text/everyday.ts";
import { withoutForeignFunctionWords } from "../text/function-words.ts";
import { tokenize } from "../text/lexicon.ts";
import { termOf } from "../text/term.ts";
import type { Word } from "../text/words.ts";
import { pairsOf, type WordPair } from "./terms.ts";

/** A term of the message, weighed without regard to any catalogue. */
export interface MessageTerm {
  term: string;
  /** As the message spells it. */
  typed: string;
  /** About 1 for a rare word in a short message. */
  weight: number;
  /** False for a pair, and for a part of a word. */
  isWord: boolean;
}

/** Gives the term that a word of the request was meant to be, if it looks like a typo. */
export type Corrector = (term: string, folded: string) => string | undefined;

interface WeightedKeyword extends Word {
  rarity: number;
  /** A factor for its passage's role and its position there. */
  emphasis: number;
}

const PAIR_WEIGHT = 0.3;
/** One keyword may stand between the two of a pair: "review this pull request". */
const PAIR_REACH = 2;
const INNER_WEIGHT = 0.4;
/** A keyword that opens a passage is mostly its verb or its subject. */
const OPENING_WEIGHT = 1.4;
/** People ask first and explain after: the keyword at this position counts half. */
const HALFWAY_POSITION = 60;

/** A keyword's weight in each kind of passage. Past `keywords` of them, they share that total. */
const BY_ROLE: Record<Role, { weight: number; keywords: number }> = {
  request: { weight: 1, keywords: 24 },
  edge: { weight: 0.7, keywords: 12 },
  background: { weight: 0.5, keywords: 16 },
  output: { weight: 0.5, keywords: 12 },
};
/** A longer passage is skipped, since each of its words would weigh next to nothing. */
export const LONGEST_PASSAGE = 4000;

type AddTerm = (term: string, typed: string, weight: number, isWord: boolean) => void;

/** Each term once, at its greatest weight. */
export function messageTermsOf(
  passages: readonly Passage[],
  correct: Corrector,
): Iterable<MessageTerm> {
  const terms = new Map<string, MessageTerm>();
  const add: AddTerm = (term, typed, weight, isWord) => {
    const before = terms.get(term);
    if (!before) {
      terms.set(term, { term, typed, weight, isWord });
      return;
    }
    before.isWord ||= isWord;
    if (weight > before.weight) {
      before.typed = typed;
      before.weight = weight;
    }
  };
  for (const passage of passages) read(passage, correct, add);
  return terms.values();
}

function read({ role, text }: Passage, correct: Corrector, add: AddTerm): void {
  if (text.length > LONGEST_PASSAGE) return;
  const tokens = withoutForeignFunctionWords(tokenize(text));
  const words = tokens.filter(({ lexeme }) => !lexeme.isStopWord);
  const { weight, keywords } = BY_ROLE[role];
  const share = weight * Math.min(1, keywords / words.length);

  const weighed = words.map((word, position): WeightedKeyword => {
    const { start, end, clause, lexeme } = word;
    // A paste is full of identifiers that are no typos.
    const corrected = role === "request" ? correct(word.term, lexeme.folded) : undefined;
    const term = corrected ?? word.term;
    const rarity = corrected === undefined ? lexeme.rarity : everydayRarity(corrected);
    const emphasis = share * byPlace(word, position);
    add(term, lexeme.spelling, emphasis * rarity, true);
    for (const inner of lexeme.inner) {
      add(inner.term, lexeme.spelling, emphasis * INNER_WEIGHT * inner.rarity, false);
    }
    return { term, start, end, clause, rarity, emphasis };
  });
  for (const pair of pairsOf(weighed, PAIR_REACH)) addPair(text, pair, add);
}

function byPlace(word: Word, position: number): number {
  return word.start === 0 ? OPENING_WEIGHT : 1 / (1 + position / HALFWAY_POSITION);
}

function addPair(
  text: string,
  { term, first, second }: WordPair<WeightedKeyword>,
  add: AddTerm,
): void {
  const { emphasis } = first;
  const typed = text.slice(first.start, second.end);
  const rarity = Math.max(first.rarity, second.rarity);
  add(term, typed, emphasis * PAIR_WEIGHT * rarity, false);
  if (second.start !== first.end + 1) return;
  // "post-mortem" and "post mortem" also stand for "postmortem".
  const joined = termOf(text.slice(first.start, first.end) + text.slice(second.start, second.end));
  add(joined, typed, emphasis * everydayRarity(joined), false);
}
