import type { Match } from "../ranking/types.ts";
import type { Draft } from "./draft.ts";
import type { LoadedSkill } from "./types.ts";

/** Whether a message needs any skill is judged by this many of the best. */
const JUDGED = 5;
/** A skill that is less likely than this is not worth a line in the model's context. */
const LEAST_CONFIDENCE = 0.004;

/** What the best few matches' confidence adds up to, which decides whether any is offered. */
export function jointConfidence(matches: readonly { confidence: number }[]): number {
  return matches.slice(0, JUDGED).reduce((sum, { confidence }) => sum + confidence, 0);
}

/** The skills that the message may well need, best first, whether or not they load. */
function plausible({ ranking, eligible }: Draft): Match<LoadedSkill>[] {
  if (!ranking || jointConfidence(eligible) < ranking.weights.offerAt) return [];
  return eligible.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
}

export function shortlistOf(draft: Draft): Match<LoadedSkill>[] {
  return plausible(draft)
    .filter(({ skill }) => !draft.chosen.has(skill.name))
    .slice(0, draft.request.budget.shortlist);
}
