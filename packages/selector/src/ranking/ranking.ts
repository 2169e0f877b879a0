import type { AppliedTerm } from "@skillplane/contracts";
import type { MessageFacts } from "../confidence/features.ts";
import { followUpFeatures } from "../confidence/follow-up.ts";
import { type Features, FITTED_MODEL, type Weights, weigh } from "../confidence/model.ts";
import { Reranker } from "../confidence/reranker.ts";
import { confidenceAt, scoreOfLogOdds, THRESHOLD, UNSURE_SCORE } from "../confidence/scale.ts";
import { expandTerms } from "../glossary/expand.ts";
import { MeaningScores } from "../meaning/meaning-scores.ts";
import type { VectorSpace } from "../meaning/space.ts";
import type { ParsedQuery } from "../query/query.ts";
import type { OverlayIndex } from "../scoring/overlay-index.ts";
import { explain, round, type ScorePart } from "../scoring/reasons.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { WordScores } from "../scoring/word-scores.ts";
import { compareNames } from "../text/order.ts";
import { countWords } from "../text/words.ts";
import { countDuplicatesOnce } from "./duplicates.ts";
import { type RankingCandidate, Retriever } from "./retriever.ts";
import type { Match, RankOptions } from "./types.ts";

/** How many of the first stage's candidates the reranker compares with each other. */
const RERANK_DEPTH = 12;
/** Past this many characters, a message's length says no more about it. */
const LONG_MESSAGE = 2000;
/** The least score that does not round to 0. */
const LEAST_SCORE = 0.001;

/**
 * The scores of one message. Rankings of one index share a buffer, so use a ranking and its
 * matches' reasons before the next `rank`, `put` or `remove`.
 */
export class Ranking<S extends IndexedSkill> {
  readonly message: MessageFacts;
  readonly weights: Weights;
  /** The glossary's terms in the message. */
  readonly glossary: AppliedTerm[];
  /** The best candidates that could be selected. */
  readonly topCandidates: readonly RankingCandidate<S>[];
  readonly #index: OverlayIndex<S>;
  readonly #query: ParsedQuery;
  readonly #shows: (skill: S) => boolean;
  readonly #space: VectorSpace;
  readonly #words: WordScores<S>;
  readonly #meaning: MeaningScores<S> | undefined;
  readonly #retriever: Retriever<S>;
  /** `topCandidates`, and also the best of those that could not be selected. */
  readonly #retrieved: readonly RankingCandidate<S>[];
  readonly #inferred = new Map<RankingCandidate<S>, number>();
  #reranker: Reranker;

  constructor(
    index: OverlayIndex<S>,
    shows: (skill: S) => boolean,
    query: ParsedQuery,
    { vectors, competes = () => true, model = FITTED_MODEL }: RankOptions<S>,
  ) {
    this.#index = index;
    this.#query = query;
    this.#shows = shows;
    this.#space = model.space;
    const { passages, applied } = expandTerms(query.passages, index);
    this.glossary = applied;
    this.#words = new WordScores(index, applied.length > 0 ? { ...query, passages } : query);
    this.#meaning = vectors && new MeaningScores(index, query, vectors, model.space, applied);
    this.#retriever = new Retriever(index, this.#words, this.#meaning);
    const length = countWords(query.text.slice(0, LONG_MESSAGE));
    const { terms, totalWeight } = this.#words.queryTerms;
    const specificity = this.#meaning?.specificity ?? 0;
    this.message = { length, specificity, terms, weight: totalWeight };
    this.weights = vectors ? model.hybrid : model.words;

    const best = this.#retriever.best(RERANK_DEPTH, shows);
    this.topCandidates = best.every(({ skill }) => competes(skill))
      ? best
      : this.#retriever.best(RERANK_DEPTH, (skill) => shows(skill) && competes(skill));
    this.#retrieved = [...new Set([...best, ...this.topCandidates])];
    countDuplicatesOnce(this.topCandidates, index.size);
    this.#reranker = new Reranker(this.topCandidates, this.message, this.weights);
    this.#dropUnderOwnThreshold();
  }

  /** The best skills that scored, ties by name. One with the message as an example is first. */
  top(count: number, eligible: (skill: S) => boolean = () => true): Match<S>[] {
    const more =
      count > RERANK_DEPTH
        ? this.#retriever.best(count, (skill) => this.#shows(skill) && eligible(skill))
        : [];
    return [...new Set([...this.#retrieved, ...more])]
      .filter(({ skill }) => eligible(skill))
      .map((candidate) => ({ candidate, score: this.#scoreOf(candidate) }))
      .filter(({ score }) => score > 0)
      .sort(
        (a, b) =>
          Number(isExample(b.candidate)) - Number(isExample(a.candidate)) ||
          b.score - a.score ||
          compareNames(a.candidate.skill, b.candidate.skill),
      )
      .slice(0, count)
      .map(({ candidate }) => this.#matchOf(candidate));
  }

  /** The best skills by the first stage alone, which does not weigh them against each other. */
  candidates(count: number): RankingCandidate<S>[] {
    return this.#retriever.best(count, this.#shows);
  }

  /** Any skill of the view, even one that scored nothing. */
  of(name: string): Match<S> | undefined {
    const slot = this.#index.slotOf(name);
    const skill = slot === undefined ? undefined : this.#index.skillAt(slot);
    if (slot === undefined || !skill || !this.#shows(skill)) return undefined;
    return this.#matchOf(this.#retriever.at(slot));
  }

  followUpFeatures(): Features {
    const message = this.#meaning?.message;
    return followUpFeatures(this.#query, message && { message, direction: this.#space.followUp });
  }

  /** How likely it is that the message goes on with the conversation's subject. */
  followUpConfidence(): number {
    return confidenceAt(scoreOfLogOdds(weigh(this.followUpFeatures(), this.weights.followUp)));
  }

  /** Reranks without skills that miss their own raised threshold, so that they lower no other. */
  #dropUnderOwnThreshold(): void {
    const staying = this.topCandidates.filter((candidate) => {
      const { threshold = THRESHOLD } = candidate.skill.triggers;
      return (
        threshold <= THRESHOLD || isExample(candidate) || this.#scoreOf(candidate) >= threshold
      );
    });
    if (staying.length === this.topCandidates.length) return;
    this.#reranker = new Reranker(staying, this.message, this.weights);
    for (const candidate of staying) this.#inferred.delete(candidate);
  }

  #inferredScoreOf(candidate: RankingCandidate<S>): number {
    const score = this.#inferred.get(candidate) ?? this.#reranker.inferredScore(candidate);
    this.#inferred.set(candidate, score);
    return score;
  }

  /** Not rounded, so that unlikely skills are still in order. */
  #scoreOf(candidate: RankingCandidate<S>): number {
    if (candidate.trigger === "counter-example") return 0;
    return this.#inferredScoreOf(candidate) + candidate.bonus;
  }

  #matchOf(candidate: RankingCandidate<S>): Match<S> {
    const { skill, trigger } = candidate;
    const exact = this.#scoreOf(candidate);
    const score = exact === 0 ? 0 : Math.max(LEAST_SCORE, round(exact));
    const nearlyLoads = score > UNSURE_SCORE && score < THRESHOLD;
    return {
      skill,
      score,
      confidence: round(confidenceAt(score)),
      trigger,
      closeRival: nearlyLoads ? this.#reranker.closeRivalOf(candidate)?.name : undefined,
      reasons: () => (score === 0 ? [] : explain(this.#partsOf(candidate), score)),
    };
  }

  /** Splits the score into reasons. Words and meaning get shares in line with their relevance. */
  #partsOf(candidate: RankingCandidate<S>): ScorePart[] {
    const inferred = this.#inferredScoreOf(candidate);
    const { words, bonus } = this.#words.partsAt(candidate.slot);
    const byMeaning = inferred * this.#reranker.meaningShare(candidate);
    const total = words.reduce((sum, { score }) => sum + score, 0);
    const perWord = (inferred - byMeaning) / (total || 1);
    return [
      ...bonus,
      ...words.map((part) => ({ ...part, score: part.score * perWord })),
      ...(byMeaning > 0 ? [{ field: "meaning", matched: "", score: byMeaning }] : []),
    ];
  }
}

function isExample({ trigger }: RankingCandidate<unknown>): boolean {
  return trigger === "example";
}
