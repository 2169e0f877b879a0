import { THRESHOLD } from "../confidence/scale.ts";
import type { LoadedSkill, PlanSource } from "../planning/types.ts";
import { parseQuery } from "../query/query.ts";
import type { LabelledMessage, TrainingSet } from "./training-set.ts";

/** A raised threshold stays under this share of the weakest score among the skill's own messages. */
const HEADROOM = 0.8;
const LEAST_WANTED = 3;
const LEAST_UNWANTED = 2;

/**
 * A higher threshold that separates the skill's own messages from the rest, if there is one. It
 * never lowers one, which would load the skill for unrelated requests that no scenario covers.
 */
export function betterThreshold(
  skill: LoadedSkill,
  { wanted, unwanted }: TrainingSet,
  { view, vectors, model }: PlanSource,
): number | undefined {
  // A message that is already a trigger says nothing of how others like it score.
  const scoresOf = (messages: LabelledMessage[]): number[] =>
    messages
      .flatMap(
        ({ message }) =>
          view.rank(parseQuery({ message }), { vectors, model }).of(skill.name) ?? [],
      )
      .filter(({ trigger }) => trigger === undefined)
      .map(({ score }) => score)
      .sort((a, b) => a - b);

  if (unwanted.length === 0) return undefined;

  const own = scoresOf(wanted);
  const avoidable = scoresOf(unwanted).filter(
    (score) => score >= THRESHOLD && score < HEADROOM * (own[0] ?? 0),
  );
  if (own.length < LEAST_WANTED || avoidable.length < LEAST_UNWANTED) return undefined;
  return Math.floor(10 * (avoidable.at(-1) ?? 0) + 1) / 10;
}
