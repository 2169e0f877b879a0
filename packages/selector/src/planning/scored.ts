import { THRESHOLD } from "../confidence/scale.ts";
import type { Match } from "../ranking/types.ts";
import type { Draft } from "./draft.ts";
import type { LoadedSkill } from "./types.ts";

/** Loads the skills that are confident enough, best first. */
export function addScored(draft: Draft): void {
  for (const match of draft.eligible) {
    if (draft.isFull) break;
    if (!doubtAbout(draft, match) && !draft.chosen.has(match.skill.name)) {
      draft.add(match.skill, "scored");
    }
  }
  for (const match of draft.leaders) warnOfMissingTools(draft, match);
}

/** Why a skill that was scored is not among the chosen. */
export function whyNot(draft: Draft, match: Match<LoadedSkill>): string {
  return draft.obstacle(match.skill) ?? doubtAbout(draft, match) ?? countBudgetSpent(draft);
}

export function countBudgetSpent(draft: Draft): string {
  return `the budget of ${draft.request.budget.skills} skills is spent`;
}

/** Why a match is not good enough to load, if it is not. */
function doubtAbout(draft: Draft, match: Match<LoadedSkill>): string | undefined {
  const { score, confidence, trigger } = match;
  if (trigger === "counter-example") return "the message is one of its counter-examples";
  if (trigger === "example") return undefined;
  if (score === 0) return "no word of the message matches";

  const { threshold } = match.skill.triggers;
  const { minConfidence } = draft.request;
  if (threshold !== undefined && score < threshold) {
    return `below its own threshold of ${threshold}`;
  }
  if (minConfidence !== undefined) {
    return confidence < minConfidence ? `below the minConfidence of ${minConfidence}` : undefined;
  }
  if (score >= (threshold ?? THRESHOLD)) return undefined;
  const isOutranked = (draft.eligible[0]?.score ?? 0) >= THRESHOLD;
  return isOutranked ? "too far behind the best match" : "below the threshold";
}

function warnOfMissingTools(draft: Draft, match: Match<LoadedSkill>): void {
  const { skill } = match;
  const missing = draft.missingTools(skill);
  if (!missing || missing !== draft.obstacle(skill) || draft.chosen.has(skill.name)) return;
  if (!doubtAbout(draft, match)) draft.leaveOut("matching skill", skill.name, missing);
}
