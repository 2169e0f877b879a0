import { innerTerms } from "../text/compounds.ts";
import { everydayRarity } from "../text/everyday.ts";
import { passagesOf } from "../text/passages.ts";
import { termOf } from "../text/term.ts";
import type { Word } from "../text/words.ts";
import { keywordsOf, type Pair, pairsOf } from "./terms.ts";

/** A term of the message, weighed without regard to any catalogue. */
export interface Mention {
  term: string;
  /** As the message spells it. */
  typed: string;
  /** About 1 for a rare word in a short message. */
  weight: number;
}

const PAIR_WEIGHT = 0.3;
/** One keyword may stand between the two of a pair: "review this pull request". */
const PAIR_REACH = 2;
const INNER_WEIGHT = 0.4;
/** A keyword that opens a passage is mostly its verb or its subject. */
const OPENING_WEIGHT = 1.4;
/** People ask first and explain after: the keyword at this position counts half. */
const HALFWAY_POSITION = 60;

// Past these numbers of keywords a passage's words count less, so that length alone gains little.
const REQUEST_KEYWORDS = 24;
const BACKGROUND_KEYWORDS = 12;
const OUTPUT_KEYWORDS = 3;
/** Each word of a longer passage would count next to nothing, so it is not read. */
const LONGEST_PASSAGE = 4000;

/** Each term once, at its greatest weight. */
export function mentionsOf(message: string): Iterable<Mention> {
  const { request, background, output } = passagesOf(message);
  const found = [
    ...request.flatMap((text) => read(text, (count) => Math.sqrt(REQUEST_KEYWORDS / count))),
    ...read(background, (count) => BACKGROUND_KEYWORDS / count),
    ...read(output, (count) => OUTPUT_KEYWORDS / count),
  ];
  const mentions = new Map<string, Mention>();
  for (const mention of found) {
    const before = mentions.get(mention.term)?.weight ?? 0;
    if (mention.weight > before) mentions.set(mention.term, mention);
  }
  return mentions.values();
}

function read(text: string, shareOf: (keywords: number) => number): Mention[] {
  if (text.length > LONGEST_PASSAGE) return [];
  const words = keywordsOf(text);
  const share = Math.min(1, shareOf(words.length));
  const emphasis = new Map(words.map((word, position) => [word, share * byPlace(word, position)]));
  return [
    ...words.flatMap((word) => ofWord(text, word, emphasis.get(word) ?? 0)),
    ...pairsOf(words, PAIR_REACH).flatMap((pair) =>
      ofPair(text, pair, emphasis.get(pair.first) ?? 0),
    ),
  ];
}

function byPlace(word: Word, position: number): number {
  return word.start === 0 ? OPENING_WEIGHT : 1 / (1 + position / HALFWAY_POSITION);
}

function ofWord(text: string, { term, start, end }: Word, emphasis: number): Mention[] {
  const typed = text.slice(start, end);
  const mentions = [{ term, typed, weight: emphasis * everydayRarity(term) }];
  for (const inner of innerTerms(typed)) {
    mentions.push({ term: inner, typed, weight: emphasis * INNER_WEIGHT * everydayRarity(inner) });
  }
  return mentions;
}

function ofPair(text: string, { term, first, second }: Pair, emphasis: number): Mention[] {
  const typed = text.slice(first.start, second.end);
  const rarity = Math.max(everydayRarity(first.term), everydayRarity(second.term));
  const mentions = [{ term, typed, weight: emphasis * PAIR_WEIGHT * rarity }];
  if (second.start === first.end + 1) {
    // "post-mortem" and "post mortem" also stand for "postmortem".
    const joined = termOf(
      text.slice(first.start, first.end) + text.slice(second.start, second.end),
    );
    mentions.push({ term: joined, typed, weight: emphasis * everydayRarity(joined) });
  }
  return mentions;
}
