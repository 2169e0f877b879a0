import { z } from "zod";
import { foldText } from "../fold-text.ts";
import { shortText } from "../values.ts";

export const ownershipFilter = z.object({
  team: shortText.optional().describe("Only this team's skills."),
  source: shortText.optional().describe("Only the skills that this source syncs."),
});

export const skillFilter = ownershipFilter.extend({
  category: shortText.optional(),
  tag: shortText.optional(),
});
export type SkillFilter = z.infer<typeof skillFilter>;

/** Teams and sources are names that grant rights, so they match exactly. */
export function matchesOwnership(
  skill: { team?: string | null | undefined; source?: string | null | undefined },
  { team, source }: SkillFilter,
): boolean {
  if (team !== undefined && skill.team !== team) return false;
  return source === undefined || skill.source === source;
}

/** The one rule for `category` and `tag`, in lists and in searches: case and accents do not count. */
export function matchesDetails(
  skill: { category: string | null; tags: readonly string[] },
  { category, tag }: SkillFilter,
): boolean {
  if (category !== undefined && foldText(skill.category ?? "") !== foldText(category)) return false;
  return tag === undefined || skill.tags.map(foldText).includes(foldText(tag));
}
