import type { Passage, Role } from "../query/passages.ts";
import { innerTerms } from "../text/compounds.ts";
import { everydayRarity, isStopTerm } from "../text/everyday.ts";
import { withoutForeignFunctionWords } from "../text/function-words.ts";
import { termOf } from "../text/term.ts";
import { splitWords, type Word } from "../text/words.ts";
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
export type Corrector = (term: string, typed: string) => string | undefined;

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
    if (weight > before.weight) Object.assign(before, { typed, weight });
  };
  for (const passage of passages) read(passage, correct, note);
  return mentions.values();
}

function read({ role, text }: Passage, correct: Corrector, note: Note): void {
  if (text.length > LONGEST_PASSAGE) return;
  const all = withoutForeignFunctionWords(text, splitWords(text));
  const words = all.filter(({ term }) => !isStopTerm(term));
  const { weight, keywords } = BY_ROLE[role];
  const share = weight * Math.min(1, keywords / words.length);

  const emphasis = new Map<Word, number>();
  for (const [position, word] of words.entries()) {
    const typed = text.slice(word.start, word.end);
    // A paste is full of identifiers that are no typos.
    if (role === "request") word.term = correct(word.term, typed) ?? word.term;
    const own = share * byPlace(word, position);
    emphasis.set(word, own);
    note(word.term, typed, own * everydayRarity(word.term), true);
    for (const inner of innerTerms(typed)) {
      note(inner, typed, own * INNER_WEIGHT * everydayRarity(inner), false);
    }
  }
  for (const pair of pairsOf(words, PAIR_REACH)) {
    notePair(text, pair, emphasis.get(pair.first) ?? 0, note);
  }
}

function byPlace(word: Word, position: number): number {
  return word.start === 0 ? OPENING_WEIGHT : 1 / (1 + position / HALFWAY_POSITION);
}

function notePair(text: string, { term, first, second }: Pair, emphasis: number, note: Note): void {
  const typed = text.slice(first.start, second.end);
  const rarity = Math.max(everydayRarity(first.term), everydayRarity(second.term));
  note(term, typed, emphasis * PAIR_WEIGHT * rarity, false);
  if (second.start !== first.end + 1) return;
  // "post-mortem" and "post mortem" also stand for "postmortem".
  const joined = termOf(text.slice(first.start, first.end) + text.slice(second.start, second.end));
  note(joined, typed, emphasis * everydayRarity(joined), false);
}
