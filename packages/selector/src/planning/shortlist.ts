import type { Match } from "../ranking/types.ts";
import type { PlanBuilder } from "./plan-builder.ts";
import type { LoadedSkill } from "./types.ts";

/** How many of the best matches count towards `jointConfidence`. */
const JUDGED = 5;
/** A skill with less confidence than this is left off the shortlist. */
const LEAST_CONFIDENCE = 0.004;

/** What the best few matches' confidence adds up to, which decides whether any is offered. */
export function jointConfidence(matches: readonly { confidence: number }[]): number {
  return matches.slice(0, JUDGED).reduce((sum, { confidence }) => sum + confidence, 0);
}

/** The skills that the message may well need, best first, whether or not they load. */
function plausible({ ranking, eligible }: PlanBuilder): Match<LoadedSkill>[] {
  if (!ranking || jointConfidence(eligible) < ranking.weights.offerAt) return [];
  return eligible.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
}

export function shortlistOf(builder: PlanBuilder): Match<LoadedSkill>[] {
  return plausible(builder)
    .filter(({ skill }) => !builder.chosen.has(skill.name))
    .slice(0, builder.request.budget.shortlist);
}
