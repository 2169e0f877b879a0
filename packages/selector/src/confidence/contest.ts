import { type Candidate, MOST_WORDS } from "../ranking/candidates.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { everydayRarity, isEnglishWord } from "../text/everyday.ts";
import { termOf } from "../text/term.ts";
import { areNearDuplicates, type Description, descriptionOf, restates } from "./description.ts";
import { fitFeatures, type MessageFacts, relevanceFeatures } from "./features.ts";
import { type Features, type Weights, weigh } from "./model.ts";
import { scoreOfLogOdds, THRESHOLD } from "./scale.ts";

interface Entrant {
  candidate: Candidate<IndexedSkill>;
  description: Description;
  relevance: number;
  /** In proportion to its chance of being the best answer. */
  odds: number;
}

/** Rivals of no relevance that every contest has, so that to win among few skills says little. */
const IMAGINED_RIVALS = 9;
/** A lead of more than this adds nothing. */
const CLEAR_LEAD = 5;
const MOST_OWN_WORDS = 3;
/** What a point from a trigger adds to relevance: about as much as a point from words. */
const TRIGGER_RELEVANCE = 4;

const MANY_WORDS = 6;
/** The rarity of a word such as `time`. */
const COMMON_WORD = 0.5;
const CLEAR_MEANING = 0.45;
/** Offered, and under any threshold that calibration sets. */
const UNSURE_SCORE = 0.8;

/** The second stage of ranking: weighs candidates against the best of those that could be selected. */
export class Contest {
  readonly #message: MessageFacts;
  readonly #weights: Weights;
  /** The most relevant first. */
  readonly #entrants: Entrant[];
  /** What the fit of the likely skill adds to the log-odds of each entrant. */
  #fitLogOdds: number | undefined;

  constructor(
    contenders: readonly Candidate<IndexedSkill>[],
    message: MessageFacts,
    weights: Weights,
  ) {
    this.#message = message;
    this.#weights = weights;
    this.#entrants = contenders
      .map((candidate) => this.#enter(candidate))
      .sort((a, b) => b.relevance - a.relevance);
  }

  /** The score that words and meaning give. Triggers add to it. */
  inferredScore(candidate: Candidate<IndexedSkill>): number {
    if (candidate.words === 0 && candidate.meaning <= 0) return 0;
    const own = this.#entrantOf(candidate);
    const { confidence: weights } = this.#weights;
    const score = scoreOfLogOdds(this.#weighFit(own) + weigh(this.#standing(own), weights));
    const isClaimed = this.#entrants[0]?.candidate.trigger === "example";
    const isRestated = !isClaimed && restates(this.#message.terms, own.description);
    if (isRestated) return candidate.kept * Math.max(score, THRESHOLD);
    const ceiling = mayBeAnotherSense(candidate, this.#message) ? UNSURE_SCORE : Infinity;
    return candidate.kept * Math.min(score, ceiling);
  }

  /** All that `inferredScore` weighs, for fitting. */
  features(candidate: Candidate<IndexedSkill>): Features {
    const own = this.#entrantOf(candidate);
    return { ...this.#standing(own), ...this.#expectedFit(own) };
  }

  /** The share of a skill's relevance that its meaning gives. Its words give the rest. */
  meaningShare(candidate: Candidate<IndexedSkill>): number {
    const { relevance: weights } = this.#weights;
    const byMeaning = (weights.meaning ?? 0) * Math.max(0, candidate.meaning);
    const byWords = weigh(relevanceFeatures({ ...candidate, meaning: 0 }), weights);
    return byMeaning === 0 ? 0 : byMeaning / (byMeaning + Math.max(0, byWords));
  }

  /** How an entrant stands among the others. */
  #standing(own: Entrant): Features {
    let best: Entrant | undefined;
    let oddsAgainst = IMAGINED_RIVALS;
    for (const other of this.#entrants) {
      // Near-duplicates are one answer given twice, so neither casts doubt on the other.
      if (other === own || areNearDuplicates(other.description, own.description)) continue;
      best ??= other;
      oddsAgainst += other.odds;
    }
    const lead = own.relevance - (best?.relevance ?? 0);
    return {
      bias: 1,
      relevance: own.relevance,
      logShare: -Math.log1p(oddsAgainst / own.odds),
      lead: Math.min(CLEAR_LEAD, Math.max(0, lead)),
      ownWords: best && lead < 0 ? wordsBeyond(own.candidate, best.candidate) : 0,
    };
  }

  /**
   * How well the likely skill fits the message: the mean of the entrants' features, each weighed by
   * its odds. All entrants share this, so that their confidence follows their relevance.
   */
  #expectedFit(own: Entrant): Features {
    const mean: Record<string, number> = {};
    for (const [fit, share] of this.#fits(own)) {
      for (const name in fit) mean[name] = (mean[name] ?? 0) + share * (fit[name] as number);
    }
    return mean;
  }

  /** The weighed sum of `#expectedFit`, which is quicker to take entrant by entrant. */
  #weighFit(own: Entrant): number {
    const isContender = this.#entrants.includes(own);
    if (isContender && this.#fitLogOdds !== undefined) return this.#fitLogOdds;
    let logOdds = 0;
    for (const [fit, share] of this.#fits(own)) {
      logOdds += share * weigh(fit, this.#weights.confidence);
    }
    if (isContender) this.#fitLogOdds = logOdds;
    return logOdds;
  }

  #fits(own: Entrant): [fit: Features, share: number][] {
    const entrants = this.#entrants.includes(own) ? this.#entrants : [own, ...this.#entrants];
    const total = entrants.reduce((sum, { odds }) => sum + odds, 0);
    return entrants.map(({ candidate, odds }) => [
      fitFeatures(candidate, this.#message),
      odds / total,
    ]);
  }

  /** A skill that is no contender is weighed as if it alone had joined them. */
  #entrantOf(candidate: Candidate<IndexedSkill>): Entrant {
    return this.#entrants.find((one) => one.candidate === candidate) ?? this.#enter(candidate);
  }

  #enter(candidate: Candidate<IndexedSkill>): Entrant {
    const { relevance: weights } = this.#weights;
    const triggered = TRIGGER_RELEVANCE * Math.min(MOST_WORDS, candidate.bonus);
    const relevance = Math.max(0, weigh(relevanceFeatures(candidate), weights)) + triggered;
    const description = descriptionOf(candidate.skill);
    return { candidate, description, relevance, odds: Math.exp(relevance) };
  }
}

/** One shared word with no clear meaning behind it, as in "go on" or "…for nested linear models…". */
function mayBeAnotherSense(
  { shared, meaning }: Candidate<unknown>,
  message: MessageFacts,
): boolean {
  const [word] = shared;
  if (word === undefined || shared.length > 1 || meaning >= CLEAR_MEANING) return false;
  if (everydayRarity(termOf(word)) < COMMON_WORD) return true;
  return message.terms.size >= MANY_WORDS && isEnglishWord(word.toLowerCase());
}

/** What a skill gets from the words that its rival lacks: the second thing in a request for two. */
function wordsBeyond(candidate: Candidate<unknown>, rival: Candidate<unknown>): number {
  let sum = 0;
  for (let at = 0; at < candidate.byTerm.length; at++) {
    sum += Math.max(0, (candidate.byTerm[at] as number) - (rival.byTerm[at] as number));
  }
  return Math.min(MOST_OWN_WORDS, sum);
}
