import { type Candidate, MOST_WORDS } from "../ranking/candidates.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { areNearDuplicates, restates } from "./description.ts";
import { fitFeatures, type MessageFacts, relevanceFeatures } from "./features.ts";
import { type Features, type Weights, weigh } from "./model.ts";
import { scoreOfLogOdds, THRESHOLD } from "./scale.ts";

interface Entrant {
  candidate: Candidate<IndexedSkill>;
  relevance: number;
  fit: Features;
}

/** Rivals of no relevance that every contest has, so that to win among few skills says little. */
const IMAGINED_RIVALS = 9;
/** A lead of more than this adds nothing. */
const CLEAR_LEAD = 5;
const MOST_OWN_WORDS = 3;

/** The second stage of ranking: weighs candidates against the best of those that could be selected. */
export class Contest {
  readonly #message: MessageFacts;
  readonly #weights: Weights;
  /** The most relevant first. */
  readonly #entrants: Entrant[];
  readonly #fit: Features;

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
    this.#fit = expectedFit(this.#entrants);
  }

  /** The score that words and meaning give. Triggers add to it. */
  inferredScore(candidate: Candidate<IndexedSkill>): number {
    if (candidate.words === 0 && candidate.meaning <= 0) return 0;
    const score = scoreOfLogOdds(weigh(this.features(candidate), this.#weights.confidence));
    const isClaimed = this.#entrants[0]?.candidate.trigger === "example";
    if (isClaimed || !restates(this.#message.terms, candidate.skill)) return score;
    return Math.max(score, THRESHOLD * candidate.kept);
  }

  /** How well the likely skill fits the message, and how this one stands among the others. */
  features(candidate: Candidate<IndexedSkill>): Features {
    const entered = this.#entrants.find((entrant) => entrant.candidate === candidate);
    const own = entered ?? this.#enter(candidate);
    // Near-duplicates are one answer given twice, so neither casts doubt on the other.
    const rivals = this.#entrants.filter(
      (other) => other !== own && !areNearDuplicates(other.candidate.skill, candidate.skill),
    );
    const { relevance } = own;
    const [best] = rivals;
    const lead = relevance - Math.max(0, best?.relevance ?? 0);
    let oddsAgainst = IMAGINED_RIVALS * Math.exp(-relevance);
    for (const rival of rivals) oddsAgainst += Math.exp(rival.relevance - relevance);
    return {
      bias: 1,
      ...(entered ? this.#fit : expectedFit([own, ...this.#entrants])),
      relevance,
      logShare: -Math.log1p(oddsAgainst),
      lead: Math.min(CLEAR_LEAD, Math.max(0, lead)),
      ownWords: best && lead < 0 ? wordsBeyond(candidate, best.candidate) : 0,
    };
  }

  /** The share of a skill's relevance that its meaning gives. Its words give the rest. */
  meaningShare(candidate: Candidate<IndexedSkill>): number {
    const { relevance: weights } = this.#weights;
    const byMeaning = (weights.meaning ?? 0) * Math.max(0, candidate.meaning);
    const byWords = weigh(relevanceFeatures({ ...candidate, meaning: 0 }), weights);
    return byMeaning === 0 ? 0 : byMeaning / (byMeaning + Math.max(0, byWords));
  }

  #enter(candidate: Candidate<IndexedSkill>): Entrant {
    const { relevance: weights } = this.#weights;
    const triggered = (weights.words ?? 0) * Math.min(MOST_WORDS, candidate.bonus);
    return {
      candidate,
      relevance: Math.max(0, weigh(relevanceFeatures(candidate), weights)) + triggered,
      fit: fitFeatures(candidate, this.#message),
    };
  }
}

/** The mean of the entrants' features, each weighed by its chance of being the best answer. */
function expectedFit(entrants: readonly Entrant[]): Features {
  const total = entrants.reduce((sum, { relevance }) => sum + Math.exp(relevance), 0);
  const mean: Record<string, number> = {};
  for (const { relevance, fit } of entrants) {
    const chance = Math.exp(relevance) / total;
    for (const name in fit) mean[name] = (mean[name] ?? 0) + chance * (fit[name] as number);
  }
  return mean;
}

/** What a skill gets from the words that its rival lacks: the second thing in a request for two. */
function wordsBeyond(candidate: Candidate<unknown>, rival: Candidate<unknown>): number {
  let sum = 0;
  for (let at = 0; at < candidate.byTerm.length; at++) {
    sum += Math.max(0, (candidate.byTerm[at] as number) - (rival.byTerm[at] as number));
  }
  return Math.min(MOST_OWN_WORDS, sum);
}
