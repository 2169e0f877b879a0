import { type Candidate, MOST_WORDS } from "../ranking/candidates.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { summaryLengthOf } from "./description.ts";
import type { Features } from "./model.ts";

// The features of the two fitted models. docs/scoring.md says what each is for.

/** What is known of a message whatever the skill. */
export interface MessageFacts {
  characters: number;
  /** The terms of its words. */
  terms: ReadonlySet<string>;
  /** The weight of its words. */
  weight: number;
}

/** Content of this many characters, or more, is a whole skill's. */
const FULL_CONTENT = 1500;
/** Past this, a message's length says no more about it. */
const LONG_MESSAGE = 2000;

export function relevanceFeatures(candidate: Candidate<IndexedSkill>): Features {
  const { skill, meaning } = candidate;
  // Every part of the word score is capped in the proportion that the whole is.
  const capped = Math.min(1, MOST_WORDS / candidate.words);
  const words = capped * candidate.words;
  return {
    meaning,
    words,
    strongestWord: capped * candidate.strongest,
    contentWords: capped * candidate.inContent,
    wordsTimesContent: words * Math.min(1, skill.content.length / FULL_CONTENT),
  };
}

/** How well a skill fits a message, whatever the other skills. */
export function fitFeatures(candidate: Candidate<IndexedSkill>, message: MessageFacts): Features {
  const { skill, meaning } = candidate;
  const words = Math.min(MOST_WORDS, candidate.words);
  const length = Math.log(0.1 + Math.min(LONG_MESSAGE, message.characters) / 100);
  return {
    meaning,
    wordsTimesMeaning: Math.min(MOST_WORDS / 2, words) * meaning,
    wordsTimesLength: words * length,
    describedWords: Math.min(2 * MOST_WORDS, candidate.described),
    summaryLength: Math.log((1 + summaryLengthOf(skill)) / 20),
    unknownWords: Math.log1p(Math.max(0, message.weight - candidate.known)),
    length,
  };
}
