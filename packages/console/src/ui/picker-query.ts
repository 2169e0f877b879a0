import type { SkillFilter } from "@skillplane/contracts";

const QUALIFIER = /(?<=^|\s)(team|source):(?:"([^"]*)"?|(\S*))/gi;

export type PickerFilter = Pick<SkillFilter, "team" | "source">;

/** Takes `team:kitchen` and `source:handbook` out of what was typed into a skill picker. */
export function parsePickerQuery(text: string): { words: string; filter: PickerFilter } {
  const filter: PickerFilter = {};
  for (const [, key = "", quoted, bare] of text.matchAll(QUALIFIER)) {
    const value = quoted ?? bare;
    if (value) filter[key.toLowerCase() as keyof PickerFilter] = value;
  }
  return { words: text.replace(QUALIFIER, "").trim(), filter };
}
