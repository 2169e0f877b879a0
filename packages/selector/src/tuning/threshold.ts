import { THRESHOLD } from "../confidence/scale.ts";
import type { LoadedSkill, PlanSource } from "../planning/types.ts";
import { parseQuery } from "../query/query.ts";
import { fallsShort, winningRivalOf } from "../scenarios/changes.ts";
import type { LabelledMessage, TrainingSet } from "./training-set.ts";

/** The threshold for a skill that is often missed. Any lower, and small talk would load it. */
const LOWERED = 0.85;
/** A raised threshold stays under this share of the weakest score among the skill's own messages. */
const HEADROOM = 0.8;
const LEAST_WANTED = 3;
const LEAST_UNWANTED = 2;

/** A threshold that better separates the skill's own messages from the rest, if there is one. */
export function betterThreshold(
  skill: LoadedSkill,
  { wanted, unwanted }: TrainingSet,
  { view, vectors }: PlanSource,
): number | undefined {
  // A message that is already a trigger says nothing of how others like it score.
  const scoresOf = (messages: LabelledMessage[]): number[] =>
    messages
      .flatMap(
        ({ message }) => view.rank(parseQuery({ message }), { vectors }).of(skill.name) ?? [],
      )
      .filter(({ trigger }) => trigger === undefined)
      .map(({ score }) => score)
      .sort((a, b) => a - b);

  if (unwanted.length === 0) {
    const missesUnopposed = wanted.some(
      ({ result }) => fallsShort(result) && !winningRivalOf(result),
    );
    return missesUnopposed && skill.triggers.threshold === undefined ? LOWERED : undefined;
  }

  const own = scoresOf(wanted);
  const avoidable = scoresOf(unwanted).filter(
    (score) => score >= THRESHOLD && score < HEADROOM * (own[0] ?? 0),
  );
  if (own.length < LEAST_WANTED || avoidable.length < LEAST_UNWANTED) return undefined;
  return Math.floor(10 * (avoidable.at(-1) ?? 0) + 1) / 10;
}
