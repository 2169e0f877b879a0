import type { Passage, Role } from "../query/passages.ts";
import { everydayRarity } from "../text/everyday.ts";
import { withoutForeignFunctionWords } from "../text/function-words.ts";
import { tokenize } from "../text/lexicon.ts";
import { termOf } from "../text/term.ts";
import type { Word } from "../text/words.ts";
import { type Pair, pairsOf } from "./terms.ts";

/** A term of the message, weighed without regard to any catalogue. */
export interface Mention {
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

interface Keyword extends Word {
  rarity: number;
  /** What its place in the message makes it count. */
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

/** What a passage's keyword counts, and how many do before they share, so that length gains nothing. */
const BY_ROLE: Record<Role, { weight: number; keywords: number }> = {
  request: { weight: 1, keywords: 24 },
  edge: { weight: 0.7, keywords: 12 },
  background: { weight: 0.5, keywords: 16 },
  output: { weight: 0.5, keywords: 12 },
};
/** Each word of a longer passage would count next to nothing, so it is not read. */
const LONGEST_PASSAGE = 4000;

type Note = (term: string, typed: string, weight: number, isWord: boolean) => void;

/** Each term once, at its greatest weight. */
export function mentionsOf(passages: readonly Passage[], correct: Corrector): Iterable<Mention> {
  const mentions = new Map<string, Mention>();
  const note: Note = (term, typed, weight, isWord) => {
    const before = mentions.get(term);
    if (!before) {
      mentions.set(term, { term, typed, weight, isWord });
      return;
    }
    before.isWord ||= isWord;
    if (weight > before.weight) {
      before.typed = typed;
      before.weight = weight;
    }
  };
  for (const passage of passages) read(passage, correct, note);
  return mentions.values();
}

function read({ role, text }: Passage, correct: Corrector, note: Note): void {
  if (text.length > LONGEST_PASSAGE) return;
  const tokens = withoutForeignFunctionWords(tokenize(text));
  const words = tokens.filter(({ lexeme }) => !lexeme.isStopWord);
  const { weight, keywords } = BY_ROLE[role];
  const share = weight * Math.min(1, keywords / words.length);

  const weighed = words.map((word, position): Keyword => {
    const { start, end, clause, lexeme } = word;
    // A paste is full of identifiers that are no typos.
    const corrected = role === "request" ? correct(word.term, lexeme.folded) : undefined;
    const term = corrected ?? word.term;
    const rarity = corrected === undefined ? lexeme.rarity : everydayRarity(corrected);
    const emphasis = share * byPlace(word, position);
    note(term, lexeme.spelling, emphasis * rarity, true);
    for (const inner of lexeme.inner) {
      note(inner.term, lexeme.spelling, emphasis * INNER_WEIGHT * inner.rarity, false);
    }
    return { term, start, end, clause, rarity, emphasis };
  });
  for (const pair of pairsOf(weighed, PAIR_REACH)) notePair(text, pair, note);
}

function byPlace(word: Word, position: number): number {
  return word.start === 0 ? OPENING_WEIGHT : 1 / (1 + position / HALFWAY_POSITION);
}

function notePair(text: string, { term, first, second }: Pair<Keyword>, note: Note): void {
  const { emphasis } = first;
  const typed = text.slice(first.start, second.end);
  const rarity = Math.max(first.rarity, second.rarity);
  note(term, typed, emphasis * PAIR_WEIGHT * rarity, false);
  if (second.start !== first.end + 1) return;
  // "post-mortem" and "post mortem" also stand for "postmortem".
  const joined = termOf(text.slice(first.start, first.end) + text.slice(second.start, second.end));
  note(joined, typed, emphasis * everydayRarity(joined), false);
}
