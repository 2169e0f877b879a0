import { MOST_WORDS, type RankingCandidate } from "../ranking/retriever.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { descriptionOf } from "./description.ts";
import type { Features } from "./model.ts";

// The features of the two fitted models. docs/scoring.md says what each is for.

/** What is known of a message whatever the skill. */
export interface MessageFacts {
  /** In words. */
  length: number;
  /** How far it lies from the mean message, or 0 without vectors. */
  specificity: number;
  /** The terms of its words. */
  terms: ReadonlySet<string>;
  /** The sum of its words' weights, in which a rare word counts about 1. */
  weight: number;
}

/** The length in characters at which a skill's content counts as complete instructions. */
const FULL_CONTENT = 1500;
/** The number of examples at which `examplesOf` is a half. */
const HALF_EXAMPLES = 4;

/** Spread over the features, it zeroes those that depend on the skill alone, and not on the message. */
export const EVIDENCE_ONLY: Features = { examples: 0, examplesTimesContent: 0 };

export function relevanceFeatures(candidate: RankingCandidate<IndexedSkill>): Features {
  // When the word score is capped, each of its parts is scaled down by the same factor.
  const capped = Math.min(1, MOST_WORDS / candidate.words);
  const words = capped * candidate.words;
  const content = contentOf(candidate.skill);
  const examples = examplesOf(candidate.skill);
  return {
    words,
    wordsTimesMeaning: wordsTimesMeaning(candidate),
    pairWords: capped * candidate.inPairs,
    contentWords: capped * candidate.inContent,
    wordsTimesSummaryLength: words * summaryLengthOf(candidate.skill),
    wordsTimesContent: words * content,
    wordsTimesExamples: words * examples,
    strongestWordTimesContent: capped * candidate.strongest * content,
    meaning: candidate.meaning,
    examples,
    examplesTimesContent: examples * content,
  };
}

/** How well a skill fits a message, whatever the other skills. */
export function fitFeatures(
  candidate: RankingCandidate<IndexedSkill>,
  message: MessageFacts,
): Features {
  const { skill, meaning, broadMeaning } = candidate;
  const words = Math.min(MOST_WORDS, candidate.words);
  const examples = examplesOf(skill);
  return {
    meaning,
    broadMeaning,
    specificity: message.specificity,
    wordsTimesMeaning: wordsTimesMeaning(candidate),
    wordsTimesLength: words * Math.log((2 + message.length) / 20),
    describedWords: Math.min(2 * MOST_WORDS, candidate.described),
    unknownWords: Math.log1p(Math.max(0, message.weight - candidate.known)),
    content: contentOf(skill),
    examples,
    meaningTimesExamples: meaning * examples,
  };
}

/** Shared words also bring two vectors closer, so the two are partly the same evidence. */
function wordsTimesMeaning({ words, meaning }: RankingCandidate<unknown>): number {
  return Math.min(MOST_WORDS / 2, words) * meaning;
}

function summaryLengthOf(skill: IndexedSkill): number {
  return Math.log((1 + descriptionOf(skill).claimed.size) / 20);
}

/**
 * From 0 for a skill with no examples towards 1 for one with many. Examples resemble any message
 * more than a description does, even an unrelated one. This feature lets the fit correct that bias,
 * or a skill with examples would win the messages of those that have none.
 */
export function examplesOf({ triggers: { examples } }: IndexedSkill): number {
  return examples.length / (examples.length + HALF_EXAMPLES);
}

/** From 0 for a skill that is only its summary to 1 for one with whole instructions. */
export function contentOf({ content }: IndexedSkill): number {
  return Math.min(1, content.length / FULL_CONTENT);
}
