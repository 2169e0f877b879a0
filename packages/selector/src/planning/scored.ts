import { THRESHOLD } from "../confidence/scale.ts";
import type { Match } from "../ranking/types.ts";
import { restsOn } from "./mention-terms.ts";
import type { PlanBuilder } from "./plan-builder.ts";
import type { LoadedSkill } from "./types.ts";

/** Loads the skills that are confident enough, best first. */
export function addScored(builder: PlanBuilder): void {
  for (const match of builder.eligible) {
    if (builder.isFull) break;
    if (!whyScoreTooLow(builder, match) && !builder.chosen.has(match.skill.name)) {
      builder.add(match.skill, "scored");
    }
  }
  for (const match of builder.topMatches) warnOfMissingTools(builder, match);
}

/** Why a skill that was scored is not among the chosen. */
export function whyNot(builder: PlanBuilder, match: Match<LoadedSkill>): string {
  return (
    builder.whyIneligible(match.skill) ??
    whyScoreTooLow(builder, match) ??
    countBudgetSpent(builder)
  );
}

export function countBudgetSpent(builder: PlanBuilder): string {
  return `the budget of ${builder.request.budget.skills} skills is spent`;
}

/** Why a match is not good enough to load, if it is not. */
function whyScoreTooLow(builder: PlanBuilder, match: Match<LoadedSkill>): string | undefined {
  const { score, trigger } = match;
  if (trigger === "counter-example") return "the message is one of its counter-examples";
  if (trigger === "example") return undefined;
  if (score === 0) return "no word of the message matches";
  const belowThreshold = whyBelowThreshold(builder, match);
  if (belowThreshold) return belowThreshold;
  return restsOn(builder.mentions.terms, match)
    ? "it matches only the name of a skill that the message asks for"
    : undefined;
}

/** Compares a match with the skill's own threshold, the request's, or else the default. */
function whyBelowThreshold(builder: PlanBuilder, match: Match<LoadedSkill>): string | undefined {
  const { score, confidence, closeRival } = match;
  const { threshold } = match.skill.triggers;
  const { minConfidence } = builder.request;
  if (threshold !== undefined && score < threshold) {
    return `below its own threshold of ${threshold}`;
  }
  if (minConfidence !== undefined) {
    return confidence < minConfidence ? `below the minConfidence of ${minConfidence}` : undefined;
  }
  if (score >= (threshold ?? THRESHOLD)) return undefined;
  if (closeRival) return `too close to ${closeRival} to be sure`;
  const isOutranked = (builder.eligible[0]?.score ?? 0) >= THRESHOLD;
  return isOutranked ? "too far behind the best match" : "below the threshold";
}

function warnOfMissingTools(builder: PlanBuilder, match: Match<LoadedSkill>): void {
  const { skill } = match;
  const missing = builder.missingTools(skill);
  if (!missing || missing !== builder.whyIneligible(skill) || builder.chosen.has(skill.name))
    return;
  if (!whyScoreTooLow(builder, match)) builder.leaveOut("matching skill", skill.name, missing);
}
