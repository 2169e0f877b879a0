import { OTHERS_FRAME_LENGTH, otherSkillLine } from "../prompt/sections.ts";
import { compareNames } from "../text/order.ts";
import type { PlanBuilder } from "./plan-builder.ts";
import type { SkillCard } from "./types.ts";

/** How many of the best-scoring skills are listed before the budget goes to the rest. */
const NEAR_MISSES = 50;

/**
 * The skills to list beside the chosen ones. Near misses get in first, but the list is in order
 * of name, so it is the same for every message when the whole catalogue fits.
 */
export function listOthers(builder: PlanBuilder): SkillCard[] {
  let room = builder.request.budget.others - OTHERS_FRAME_LENGTH;
  if (room <= 0) return [];

  const listed = new Map<string, SkillCard>();
  for (const skill of candidates(builder)) {
    if (listed.has(skill.name) || builder.chosen.has(skill.name) || builder.whyIneligible(skill))
      continue;
    room -= otherSkillLine(skill).length;
    if (room < 0) break;
    listed.set(skill.name, skill);
  }
  return [...listed.values()].sort(compareNames);
}

function* candidates(builder: PlanBuilder): Iterable<SkillCard> {
  for (const { skill } of builder.ranking?.top(NEAR_MISSES) ?? []) yield skill;
  yield* builder.source.byName();
}
