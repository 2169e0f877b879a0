import type { Match } from "../scoring/types.ts";
import { isUnderOwnThreshold, judge } from "../scoring/verdict.ts";
import type { Draft } from "./draft.ts";
import type { LoadedSkill } from "./types.ts";

export const CONSIDERED = 5;

export interface Contest {
  /** The best matches, with those that no score could select. */
  leaders: Match<LoadedSkill>[];
  /** The best match that could be selected. */
  best: Match<LoadedSkill> | undefined;
}

export function addScored(draft: Draft): Contest {
  const { ranking } = draft;
  if (!ranking) return { leaders: [], best: undefined };

  const count = Math.max(draft.request.budget.skills, draft.chosen.size) + CONSIDERED;
  const isEligible = (skill: LoadedSkill, score: number): boolean =>
    draft.obstacle(skill) === undefined && !isUnderOwnThreshold({ skill, score });
  const leaders = ranking.top(count);
  const allEligible = leaders.every(({ skill, score }) => isEligible(skill, score));
  const eligible = allEligible ? leaders : ranking.top(count, isEligible);
  const [best] = eligible;

  for (const match of eligible) {
    if (draft.isFull) break;
    if (judge(match, best ?? match).fires && !draft.chosen.has(match.skill.name))
      draft.add(match.skill, "scored");
  }
  for (const match of leaders) warnOfMissingTools(draft, match, best);
  return { leaders, best };
}

function warnOfMissingTools(draft: Draft, match: Match<LoadedSkill>, best: Contest["best"]): void {
  const { skill } = match;
  const missing = draft.missingTools(skill);
  if (!missing || missing !== draft.obstacle(skill) || draft.chosen.has(skill.name)) return;
  if (judge(match, best ?? match).fires) draft.leaveOut("matching skill", skill.name, missing);
}

/** Why a skill that was scored is not among the chosen. */
export function whyNot(draft: Draft, match: Match<LoadedSkill>, { best }: Contest): string {
  const obstacle = draft.obstacle(match.skill);
  if (obstacle) return obstacle;
  const verdict = judge(match, best ?? match);
  return verdict.fires ? countBudgetSpent(draft) : verdict.why;
}

export function countBudgetSpent(draft: Draft): string {
  return `the budget of ${draft.request.budget.skills} skills is spent`;
}
