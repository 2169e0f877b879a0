import { THRESHOLD } from "../confidence/scale.ts";
import type { ParsedQuery } from "../query/query.ts";
import { messageTermsOf } from "./message-terms.ts";
import type { OverlayIndex, TermPostings } from "./overlay-index.ts";
import { findPhrases, nameTerm, penaltyTerm, wholeMessageTerms } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";
import { correctorFor } from "./typos.ts";

/** A term of the message that some skill has, and so can add to a score. */
export interface QueryTerm {
  postings: TermPostings;
  /** As the message spells it. */
  typed: string;
  /** What it adds to the word score of a skill that has it at full strength. */
  weight: number;
  /** Its weight before catalogue rarity is applied. It is 0 unless the term is a whole word. */
  messageWeight: number;
}

/** The weight of the rarest word. The fitted models assume the scale that this sets. */
const WORD_WEIGHT = 2.25;
const PHRASE_WEIGHT = THRESHOLD;
const NAME_WEIGHT = 2 * THRESHOLD;
/** Modest, since `Ranking` puts a skill first for its own example whatever its rivals score. */
const EXAMPLE_WEIGHT = 2 * THRESHOLD;

/** A skill that has a term only in its content adds this, not 1, to the document frequency. */
const CONTENT_FREQUENCY = 0.35;
/** Terms found in less than this share of a large catalogue count as about equally rare. */
const RARE_SHARE = 0.002;

export interface QueryTerms {
  /** The message's words, pairs of words and parts of words that some skill has. */
  words: QueryTerm[];
  /** Matches with a key phrase, a skill's name or an example. They add directly to the score. */
  triggers: QueryTerm[];
  /** The skills that have the message as an example, and as a counter-example. */
  example: TermPostings | undefined;
  counterExample: TermPostings | undefined;
  /** For each word typical of some skills' counter-examples, the skills that it penalises. */
  penalties: TermPostings[];
  /** The terms of all the message's words. */
  terms: Set<string>;
  /** The summed weight of all the message's words, whether or not a skill has them. */
  totalWeight: number;
}

export function queryTermsOf(
  { message, passages }: ParsedQuery,
  index: OverlayIndex<IndexedSkill>,
): QueryTerms {
  const whole = wholeMessageTerms(message);
  const example = index.postingsOf(whole.example);
  const queryTerms: QueryTerms = {
    words: [],
    triggers: triggersIn(message, example, index),
    example,
    counterExample: index.hasCounterExamples ? index.postingsOf(whole.counterExample) : undefined,
    penalties: [],
    terms: new Set(),
    totalWeight: 0,
  };
  const messageTerms = messageTermsOf(passages, correctorFor(index));
  for (const { term, typed, weight: messageWeight, isWord } of messageTerms) {
    const penalty = index.hasCounterExamples && index.postingsOf(penaltyTerm(term));
    if (penalty) queryTerms.penalties.push(penalty);
    if (isWord) {
      queryTerms.terms.add(term);
      queryTerms.totalWeight += messageWeight;
    }
    const postings = index.postingsOf(term);
    if (!postings) continue;
    const weight = WORD_WEIGHT * messageWeight * catalogueRarity(postings, index.size);
    queryTerms.words.push({ postings, typed, weight, messageWeight: isWord ? messageWeight : 0 });
  }
  return queryTerms;
}

function triggersIn(
  message: string,
  example: TermPostings | undefined,
  index: OverlayIndex<IndexedSkill>,
): QueryTerm[] {
  const queryTerms: QueryTerm[] = [];
  function add(postings: TermPostings | undefined, typed: string, weight: number): void {
    if (postings) queryTerms.push({ postings, typed, weight, messageWeight: 0 });
  }

  if (index.hasPhrases) {
    const isIndexed = (term: string): boolean => index.postingsOf(term) !== undefined;
    for (const { term, start, end } of findPhrases(message, isIndexed)) {
      add(index.postingsOf(term), message.slice(start, end), PHRASE_WEIGHT);
    }
  }
  add(index.postingsOf(nameTerm(message)), message.trim(), NAME_WEIGHT);
  add(example, message.trim(), EXAMPLE_WEIGHT);
  return queryTerms;
}

/**
 * Inverse document frequency, scaled so that a term of only one skill is near 1 at any size. The 4
 * and the 7 smooth it in tiny catalogues, where being unique among a handful says little.
 */
export function catalogueRarity(
  { documentFrequency, prominent }: Pick<TermPostings, "documentFrequency" | "prominent">,
  size: number,
): number {
  const floor = RARE_SHARE * size;
  const frequency = prominent + CONTENT_FREQUENCY * (documentFrequency - prominent);
  const rarest = Math.log((size + 7) / (1 + floor));
  return Math.min(1, Math.log((size + 4) / Math.min(size, frequency + floor)) / rarest);
}
