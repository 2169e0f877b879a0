import { MOST_WORDS, type RankingCandidate } from "../ranking/retriever.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { everydayRarity, isEnglishWord } from "../text/everyday.ts";
import { termOf } from "../text/term.ts";
import { isCloseCall, marginOf, onlyOffered } from "./close-call.ts";
import {
  areNearDuplicates,
  type DescriptionTerms,
  descriptionOf,
  restates,
} from "./description.ts";
import { EVIDENCE_ONLY, fitFeatures, type MessageFacts, relevanceFeatures } from "./features.ts";
import { type Features, type Weights, weigh } from "./model.ts";
import { restatesExample } from "./restated-example.ts";
import { scoreOfLogOdds, THRESHOLD, UNSURE_SCORE } from "./scale.ts";

interface RerankEntry {
  candidate: RankingCandidate<IndexedSkill>;
  description: DescriptionTerms;
  relevance: number;
  /** `exp(relevance)`: the candidate's term in a softmax over all of them. */
  odds: number;
}

/** Imaginary rivals added to the softmax, so that being the best of a few is weak evidence. */
const PRIOR_RIVALS = 9;
/** A larger lead in relevance over the best rival adds no more confidence. */
const CLEAR_LEAD = 5;
const MOST_OWN_WORDS = 3;
/** The relevance that one point of trigger bonus adds: about as much as one of word score. */
const TRIGGER_RELEVANCE = 4;

const MANY_WORDS = 6;
/** The everyday rarity below which a word is common. `time` has about this. */
const COMMON_WORD = 0.5;
const CLEAR_MEANING = 0.45;

/**
 * The second stage of ranking. It turns a candidate's features into a score with the fitted
 * weights, comparing the candidate with the best of those that the first stage retrieved.
 */
export class Reranker {
  readonly #message: MessageFacts;
  readonly #weights: Weights;
  /** The most relevant first. */
  readonly #entries: RerankEntry[];
  /** Whether the message equals an example of one of them. */
  readonly #hasExactExample: boolean;
  /** Caches `#weighFit`, which is the same for every entry. */
  #fitLogOdds: number | undefined;

  constructor(
    topCandidates: readonly RankingCandidate<IndexedSkill>[],
    message: MessageFacts,
    weights: Weights,
  ) {
    this.#message = message;
    this.#weights = weights;
    this.#entries = topCandidates
      .map((candidate) => this.#createEntry(candidate))
      .sort((a, b) => b.relevance - a.relevance);
    this.#hasExactExample = topCandidates.some(({ trigger }) => trigger === "example");
  }

  /** The score from words and meaning alone. The caller adds the bonus from triggers. */
  inferredScore(candidate: RankingCandidate<IndexedSkill>): number {
    if (candidate.words === 0 && candidate.meaning <= 0) return 0;
    const own = this.#entryOf(candidate);
    const { confidence: weights } = this.#weights;
    const score = scoreOfLogOdds(this.#weighFit(own) + weigh(this.#standingFeatures(own), weights));
    const { penaltyFactor, trigger } = candidate;
    // The message is known to be another skill's, so this one is at most offered.
    if (this.#hasExactExample && trigger !== "example") {
      return penaltyFactor * Math.min(score, UNSURE_SCORE);
    }
    const { terms } = this.#message;
    if (restates(terms, own.description) || restatesExample(terms, candidate)) {
      return penaltyFactor * Math.max(score, THRESHOLD);
    }
    if (score <= UNSURE_SCORE) return penaltyFactor * score;
    if (mayBeAnotherSense(candidate, this.#message)) return penaltyFactor * UNSURE_SCORE;
    return penaltyFactor * (this.closeRivalOf(candidate) ? onlyOffered(score) : score);
  }

  /** The rival that a candidate does not lead by its margin, which keeps it from loading. */
  closeRivalOf(candidate: RankingCandidate<IndexedSkill>): IndexedSkill | undefined {
    const margin = marginOf(candidate.skill);
    if (margin === 0) return undefined;
    const own = this.#entryOf(candidate);
    const rival = this.#entries.find((other) => areRivals(own, other));
    if (!rival) return undefined;
    const lead = own.relevance - rival.relevance;
    const ownWords = wordsBeyond(candidate, rival.candidate);
    return isCloseCall(margin, lead, ownWords) ? rival.candidate.skill : undefined;
  }

  /** The features behind `inferredScore`, from which `npm run fit` learns the weights. */
  features(candidate: RankingCandidate<IndexedSkill>): Features {
    const own = this.#entryOf(candidate);
    return { ...this.#standingFeatures(own), ...this.#expectedFit(own) };
  }

  /** The share of a skill's relevance that its meaning gives. Its words give the rest. */
  meaningShare(candidate: RankingCandidate<IndexedSkill>): number {
    const { relevance: weights } = this.#weights;
    const byMeaning = (weights.meaning ?? 0) * Math.max(0, candidate.meaning);
    if (byMeaning === 0) return 0;
    const features = { ...relevanceFeatures({ ...candidate, meaning: 0 }), ...EVIDENCE_ONLY };
    return byMeaning / (byMeaning + Math.max(0, weigh(features, weights)));
  }

  /** The features that compare one entry with the others, such as its lead over the best. */
  #standingFeatures(own: RerankEntry): Features {
    let best: RerankEntry | undefined;
    let oddsAgainst = PRIOR_RIVALS;
    for (const other of this.#entries) {
      if (!areRivals(own, other)) continue;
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
   * The mean of the entries' fit features, weighted by their odds. It says whether the message
   * needs any of these skills. All entries get the same value, so it cannot change their order.
   */
  #expectedFit(own: RerankEntry): Features {
    const mean: Record<string, number> = {};
    for (const [fit, share] of this.#fits(own)) {
      for (const name in fit) mean[name] = (mean[name] ?? 0) + share * (fit[name] as number);
    }
    return mean;
  }

  /** Equals `weigh(#expectedFit(own))`, but is quicker, since it builds no averaged object. */
  #weighFit(own: RerankEntry): number {
    const isTopCandidate = this.#entries.includes(own);
    if (isTopCandidate && this.#fitLogOdds !== undefined) return this.#fitLogOdds;
    let logOdds = 0;
    for (const [fit, share] of this.#fits(own)) {
      logOdds += share * weigh(fit, this.#weights.confidence);
    }
    if (isTopCandidate) this.#fitLogOdds = logOdds;
    return logOdds;
  }

  #fits(own: RerankEntry): [fit: Features, share: number][] {
    const entries = this.#entries.includes(own) ? this.#entries : [own, ...this.#entries];
    const total = entries.reduce((sum, { odds }) => sum + odds, 0);
    return entries.map(({ candidate, odds }) => [
      fitFeatures(candidate, this.#message),
      odds / total,
    ]);
  }

  /** A skill outside the top candidates is scored as if it alone had been added to them. */
  #entryOf(candidate: RankingCandidate<IndexedSkill>): RerankEntry {
    return this.#entries.find((one) => one.candidate === candidate) ?? this.#createEntry(candidate);
  }

  #createEntry(candidate: RankingCandidate<IndexedSkill>): RerankEntry {
    const { relevance: weights } = this.#weights;
    const triggered = TRIGGER_RELEVANCE * Math.min(MOST_WORDS, candidate.bonus);
    const relevance = weigh(relevanceFeatures(candidate), weights) + triggered;
    const description = descriptionOf(candidate.skill);
    return { candidate, description, relevance, odds: Math.exp(relevance) };
  }
}

/** Near-duplicates are one answer given twice, so neither lowers the other's confidence. */
function areRivals(one: RerankEntry, other: RerankEntry): boolean {
  return other !== one && !areNearDuplicates(other.description, one.description);
}

/** Whether the match rests on one word that may have another sense, as `go` has in "go on". */
function mayBeAnotherSense(
  { shared, meaning }: RankingCandidate<unknown>,
  message: MessageFacts,
): boolean {
  const [word] = shared;
  if (word === undefined || shared.length > 1 || meaning >= CLEAR_MEANING) return false;
  if (everydayRarity(termOf(word)) < COMMON_WORD) return true;
  return message.terms.size >= MANY_WORDS && isEnglishWord(word.toLowerCase());
}

/** The word score that a skill has and its rival lacks. It is high in a request for two things. */
function wordsBeyond(
  candidate: RankingCandidate<unknown>,
  rival: RankingCandidate<unknown>,
): number {
  let sum = 0;
  for (let at = 0; at < candidate.byTerm.length; at++) {
    sum += Math.max(0, (candidate.byTerm[at] as number) - (rival.byTerm[at] as number));
  }
  return Math.min(MOST_OWN_WORDS, sum);
}
