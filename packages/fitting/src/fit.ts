import {
  localSources,
  messageTexts,
  type PlanSource,
  skillTexts,
  type VectorLookup,
} from "@skillplane/selector";
import {
  type Directions,
  parseQuery,
  type ScoringModel,
  VectorSpace,
  type Weights,
} from "@skillplane/selector/fitting";
import { fitDirections } from "./directions.ts";
import { fitFollowUps, UNFITTED } from "./follow-ups.ts";
import { ECHOING_EXAMPLES, OTHER_SENSES, type Sample } from "./samples.ts";
import { TURNS } from "./turns.ts";
import { fitWeights, type Observation } from "./weights.ts";

export interface Fit extends ScoringModel {
  directions: Directions;
}

const EVERYDAY_SETS = ["people", "dev-chat"];

export function textsToEncode(samples: readonly Sample[]): string[] {
  const queries = samples.flatMap(({ rows }) => rows.map(({ query }) => query));
  const messages = new Set([...queries, ...TURNS.map(({ message }) => message)]);
  return [
    ...[...new Set(samples.flatMap(({ skills }) => skills))].flatMap(skillTexts),
    ...[...messages].flatMap((message) => messageTexts({ message })),
  ];
}

/** Fits everything on the rows that are not in the held-out fold, or on all of them. */
export function fit(samples: readonly Sample[], vectors: VectorLookup, heldOut?: number): Fit {
  const training = samples.map(({ skills, rows }) => ({
    skills,
    rows: rows.filter(({ fold }) => fold !== heldOut),
  }));
  const turns = TURNS.filter(({ fold }) => fold !== heldOut);
  const everyday = training
    .flatMap(({ rows }) => rows.filter(({ set }) => EVERYDAY_SETS.includes(set)))
    .map(({ query }) => query);
  const directions = fitDirections(everyday, turns, vectors);
  const unfitted = { hybrid: UNFITTED, words: UNFITTED, space: new VectorSpace(directions) };

  const weightsWith = (given: VectorLookup | undefined): Weights => ({
    ...fitWeights(
      training.flatMap((sample) => observe(sample, given, unfitted)),
      given !== undefined,
    ),
    followUp: fitFollowUps(turns, directions, given),
  });
  return { ...unfitted, directions, hybrid: weightsWith(vectors), words: weightsWith(undefined) };
}

/** Passes the skills as substitutes, whose terms are cached, since each is in many catalogues. */
export function sourceOf(
  { skills }: Pick<Sample, "skills">,
  vectors: VectorLookup | undefined,
  model: ScoringModel,
): PlanSource {
  return { ...localSources([], vectors)(skills), model };
}

function observe(
  sample: Sample,
  vectors: VectorLookup | undefined,
  model: ScoringModel,
): Observation[] {
  const { view } = sourceOf(sample, vectors, model);
  // Words alone cannot tell senses apart, so those rows would only make that scorer too cautious.
  // The hybrid scorer skips the echoing set, which is there for the words-only scorer: that must
  // learn that examples which repeat a skill's own words add little to its word score.
  const skipped = vectors ? ECHOING_EXAMPLES : OTHER_SENSES;
  const rows = sample.rows.filter(({ set }) => set !== skipped);
  return rows.map((row) => {
    const { message, topCandidates } = view.rank(parseQuery({ message: row.query }), {
      vectors,
      model,
    });
    return { row, message, topCandidates };
  });
}
