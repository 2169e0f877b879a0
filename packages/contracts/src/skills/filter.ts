import { foldText } from "../fold-text.ts";

export interface SkillFilter {
  category?: string | undefined;
  tag?: string | undefined;
}

/** The one rule for `category` and `tag`, in lists and in searches: case and accents do not count. */
export function matchesFilter(
  skill: { category: string | null; tags: readonly string[] },
  { category, tag }: SkillFilter,
): boolean {
  if (category !== undefined && foldText(skill.category ?? "") !== foldText(category)) return false;
  return tag === undefined || skill.tags.map(foldText).includes(foldText(tag));
}
