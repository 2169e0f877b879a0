import { OTHERS_FRAME_LENGTH, otherSkillLine } from "../prompt/sections.ts";
import { compareNames } from "../text/order.ts";
import type { Draft } from "./draft.ts";
import type { SkillCard } from "./types.ts";

/** How many near misses get the first claim on the list's budget. */
const NEAR_MISSES = 50;

/**
 * The skills to list beside the chosen ones. Near misses get in first, but the list is in order
 * of name, so it is the same for every message when the whole catalogue fits.
 */
export function listOthers(draft: Draft): SkillCard[] {
  let room = draft.request.budget.others - OTHERS_FRAME_LENGTH;
  if (room <= 0) return [];

  const listed = new Map<string, SkillCard>();
  for (const skill of candidates(draft)) {
    if (listed.has(skill.name) || draft.chosen.has(skill.name) || draft.obstacle(skill)) continue;
    room -= otherSkillLine(skill).length;
    if (room < 0) break;
    listed.set(skill.name, skill);
  }
  return [...listed.values()].sort(compareNames);
}

function* candidates(draft: Draft): Iterable<SkillCard> {
  for (const { skill } of draft.ranking?.top(NEAR_MISSES) ?? []) yield skill;
  yield* draft.source.byName();
}
