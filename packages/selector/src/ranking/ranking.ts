import { Contest } from "../confidence/contest.ts";
import type { MessageFacts } from "../confidence/features.ts";
import { followUpFeatures } from "../confidence/follow-up.ts";
import { type Features, FITTED_MODEL, type Weights, weigh } from "../confidence/model.ts";
import { confidenceAt, scoreOfLogOdds, THRESHOLD } from "../confidence/scale.ts";
import { MeaningScores } from "../meaning/meaning-scores.ts";
import type { VectorSpace } from "../meaning/space.ts";
import type { ParsedQuery } from "../query/query.ts";
import { explain, type Part, round } from "../scoring/reasons.ts";
import type { Scope } from "../scoring/scope.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { WordScores } from "../scoring/word-scores.ts";
import { compareNames } from "../text/order.ts";
import { countWords } from "../text/words.ts";
import { type Candidate, Candidates } from "./candidates.ts";
import { countDuplicatesOnce } from "./duplicates.ts";
import type { Match, RankOptions } from "./types.ts";

/** How many of the best candidates each one is weighed against. */
const CONTENDERS = 12;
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
  /** The best candidates that could be selected. */
  readonly contenders: readonly Candidate<S>[];
  readonly #scope: Scope<S>;
  readonly #query: ParsedQuery;
  readonly #shows: (skill: S) => boolean;
  readonly #space: VectorSpace;
  readonly #words: WordScores<S>;
  readonly #meaning: MeaningScores<S> | undefined;
  readonly #candidates: Candidates<S>;
  /** The contenders, and the best candidates that could not be selected. */
  readonly #leaders: readonly Candidate<S>[];
  readonly #inferred = new Map<Candidate<S>, number>();
  #contest: Contest;

  constructor(
    scope: Scope<S>,
    shows: (skill: S) => boolean,
    query: ParsedQuery,
    { vectors, competes = () => true, model = FITTED_MODEL }: RankOptions<S>,
  ) {
    this.#scope = scope;
    this.#query = query;
    this.#shows = shows;
    this.#space = model.space;
    this.#words = new WordScores(scope, query);
    this.#meaning = vectors && new MeaningScores(scope, query, vectors, model.space);
    this.#candidates = new Candidates(scope, this.#words, this.#meaning);
    const length = countWords(query.text.slice(0, LONG_MESSAGE));
    const { terms, weight } = this.#words.clues;
    this.message = {
      length,
      specificity: this.#meaning?.specificity ?? 0,
      terms,
      weight,
    };
    this.weights = vectors ? model.hybrid : model.words;

    const best = this.#candidates.best(CONTENDERS, shows);
    this.contenders = best.every(({ skill }) => competes(skill))
      ? best
      : this.#candidates.best(CONTENDERS, (skill) => shows(skill) && competes(skill));
    this.#leaders = [...new Set([...best, ...this.contenders])];
    countDuplicatesOnce(this.contenders, scope.size);
    this.#contest = new Contest(this.contenders, this.message, this.weights);
    this.#withdrawUnderOwnThreshold();
  }

  /** The best skills that scored, ties by name. */
  top(count: number, eligible: (skill: S) => boolean = () => true): Match<S>[] {
    const more =
      count > CONTENDERS
        ? this.#candidates.best(count, (skill) => this.#shows(skill) && eligible(skill))
        : [];
    return [...new Set([...this.#leaders, ...more])]
      .filter(({ skill }) => eligible(skill))
      .map((candidate) => ({ candidate, score: this.#scoreOf(candidate) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || compareNames(a.candidate.skill, b.candidate.skill))
      .slice(0, count)
      .map(({ candidate }) => this.#matchOf(candidate));
  }

  /** The best skills by the first stage alone, which does not weigh them against each other. */
  candidates(count: number): Candidate<S>[] {
    return this.#candidates.best(count, this.#shows);
  }

  /** Any skill of the view, even one that scored nothing. */
  of(name: string): Match<S> | undefined {
    const slot = this.#scope.slotOf(name);
    const skill = slot === undefined ? undefined : this.#scope.skillAt(slot);
    if (slot === undefined || !skill || !this.#shows(skill)) return undefined;
    return this.#matchOf(this.#candidates.at(slot));
  }

  followUpFeatures(): Features {
    const message = this.#meaning?.message;
    return followUpFeatures(this.#query, message && { message, direction: this.#space.followUp });
  }

  /** How likely it is that the message goes on with the conversation's subject. */
  followUpConfidence(): number {
    return confidenceAt(scoreOfLogOdds(weigh(this.followUpFeatures(), this.weights.followUp)));
  }

  /** A skill that its own raised threshold keeps from loading must not keep the next one from it. */
  #withdrawUnderOwnThreshold(): void {
    const staying = this.contenders.filter((candidate) => {
      const { threshold = THRESHOLD } = candidate.skill.triggers;
      return threshold <= THRESHOLD || this.#scoreOf(candidate) >= threshold;
    });
    if (staying.length === this.contenders.length) return;
    this.#contest = new Contest(staying, this.message, this.weights);
    for (const candidate of staying) this.#inferred.delete(candidate);
  }

  #inferredScoreOf(candidate: Candidate<S>): number {
    const score = this.#inferred.get(candidate) ?? this.#contest.inferredScore(candidate);
    this.#inferred.set(candidate, score);
    return score;
  }

  /** Not rounded, so that unlikely skills are still in order. */
  #scoreOf(candidate: Candidate<S>): number {
    if (candidate.trigger === "counter-example") return 0;
    return this.#inferredScoreOf(candidate) + candidate.bonus;
  }

  #matchOf(candidate: Candidate<S>): Match<S> {
    const { skill, trigger } = candidate;
    const exact = this.#scoreOf(candidate);
    const score = exact === 0 ? 0 : Math.max(LEAST_SCORE, round(exact));
    return {
      skill,
      score,
      confidence: round(confidenceAt(score)),
      trigger,
      reasons: () => (score === 0 ? [] : explain(this.#partsOf(candidate), score)),
    };
  }

  /** Words and meaning share the inferred score in the proportion that they make the skill relevant. */
  #partsOf(candidate: Candidate<S>): Part[] {
    const inferred = this.#inferredScoreOf(candidate);
    const { words, bonus } = this.#words.partsAt(candidate.slot);
    const byMeaning = inferred * this.#contest.meaningShare(candidate);
    const total = words.reduce((sum, { score }) => sum + score, 0);
    const perWord = (inferred - byMeaning) / (total || 1);
    return [
      ...bonus,
      ...words.map((part) => ({ ...part, score: part.score * perWord })),
      ...(byMeaning > 0 ? [{ field: "meaning", matched: "", score: byMeaning }] : []),
    ];
  }
}
