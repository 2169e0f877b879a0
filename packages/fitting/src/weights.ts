import { type LoadedSkill, needsNone } from "@skillplane/selector";
import {
  confidenceAt,
  type Features,
  jointConfidence,
  type MessageFacts,
  type RankingCandidate,
  Reranker,
  relevanceFeatures,
  scoreOfLogOdds,
  type Weights,
  weigh,
} from "@skillplane/selector/fitting";
import { UNFITTED } from "./follow-ups.ts";
import { type ChoiceSet, fitLogit, rounded, yesOrNo } from "./logit.ts";
import { ECHOING_EXAMPLES, type SampleRow } from "./samples.ts";

/** A message, and what the first stage of ranking found for it. */
export interface Observation {
  row: SampleRow;
  message: MessageFacts;
  topCandidates: readonly RankingCandidate<LoadedSkill>[];
}

interface FeatureRow {
  row: SampleRow;
  candidates: { name: string; features: Features }[];
}

/** The target rates of loading and of offering a skill, on real prompts that need none. */
const WRONG_SHARE = 0.023;
const OFFERED_SHARE = 0.48;

/** Wrong loads are held to their share in each of these sizes of catalogue. */
const BOUNDED_SETS = ["people", "people, 20 skills", "people, 5 skills"];

/** The words scorer omits these features, since they make it rank some skills worse. */
const ONLY_BESIDE_MEANING = { pairWords: 0, wordsTimesSummaryLength: 0 };

export function fitWeights(
  observations: readonly Observation[],
  hasMeaning: boolean,
): Omit<Weights, "followUp"> {
  const unused = hasMeaning ? {} : ONLY_BESIDE_MEANING;
  const relevance = fitLogit(observations.flatMap((one) => whichIsRight(one, unused)));
  // That set has no message that needs no skill, and weighs enough to make the fit too bold.
  const forConfidence = observations.filter(({ row }) => row.set !== ECHOING_EXAMPLES);
  const featureRows = forConfidence.map(({ row, message, topCandidates }): FeatureRow => {
    const reranker = new Reranker(topCandidates, message, { ...UNFITTED, relevance });
    const candidates = topCandidates.map((candidate) => ({
      name: candidate.skill.name,
      features: reranker.features(candidate),
    }));
    return { row, candidates };
  });

  const needingNone = (set: string): FeatureRow[] =>
    featureRows.filter(({ row }) => row.set === set && needsNone(row));
  const everyday = needingNone("people");
  const fitted = fitLogit(featureRows.flatMap(isEachRight));
  // The sets hold far more requests for a skill than real traffic does, which the bias corrects.
  const excess = Math.max(...BOUNDED_SETS.map((set) => excessLogOdds(fitted, needingNone(set))));
  const confidence = { ...fitted, bias: rounded((fitted.bias ?? 0) - excess) };
  return { relevance, confidence, offerAt: offerThreshold(confidence, everyday) };
}

function whichIsRight({ row, topCandidates }: Observation, unused: Features): ChoiceSet[] {
  const options = topCandidates
    .filter(({ skill }) => !row.fair?.includes(skill.name))
    .map((candidate) => ({
      features: { ...relevanceFeatures(candidate), ...unused },
      isRight: row.expected.includes(candidate.skill.name),
    }));
  return options.some(({ isRight }) => isRight) ? [{ options, weight: row.weight }] : [];
}

function isEachRight({ row, candidates }: FeatureRow): ChoiceSet[] {
  const { expected, fair = [], forbidden = [], weight } = row;
  // A row that forbids some skills says nothing of the others.
  const isLabelled = (name: string): boolean =>
    forbidden.length > 0 ? forbidden.includes(name) : !fair.includes(name);
  return candidates
    .filter(({ name }) => isLabelled(name))
    .map(({ name, features }) => yesOrNo(features, expected.includes(name), weight));
}

/** By how much all log-odds must fall for only `WRONG_SHARE` of these messages to load a skill. */
function excessLogOdds(fitted: Features, everyday: FeatureRow[]): number {
  const worst = everyday.map(({ row, candidates }) => {
    const wrong = candidates.filter(({ name }) => !row.fair?.includes(name));
    return Math.max(...wrong.map(({ features }) => weigh(features, fitted)));
  });
  return exceededBy(WRONG_SHARE, worst);
}

function offerThreshold(weights: Features, everyday: FeatureRow[]): number {
  const joint = everyday.map(({ candidates }) => {
    const matches = candidates
      .map(({ features }) => ({
        confidence: confidenceAt(scoreOfLogOdds(weigh(features, weights))),
      }))
      .sort((a, b) => b.confidence - a.confidence);
    return jointConfidence(matches);
  });
  return rounded(exceededBy(OFFERED_SHARE, joint));
}

/** The value that this share of the values lies above. */
function exceededBy(share: number, values: number[]): number {
  const descending = values.toSorted((a, b) => b - a);
  return descending[Math.round(share * values.length)] as number;
}
