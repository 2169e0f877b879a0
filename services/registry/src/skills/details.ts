import { isDeepStrictEqual } from "node:util";
import { latestVersion, type Skill } from "@skillplane/catalogue";
import type { SkillDetails, SkillEvent } from "@skillplane/contracts";

/**
 * The skill's details if its newest files stated these. Those that came from the files follow
 * them, and those edited here stay.
 */
export function detailsWith(skill: Skill, stated: SkillDetails): SkillDetails {
  const { statedDetails } = latestVersion(skill);
  const fromFiles = Object.entries(stated).filter(([key]) => {
    const detail = key as keyof SkillDetails;
    return isDeepStrictEqual(skill.details[detail], statedDetails[detail]);
  });
  return { ...skill.details, ...Object.fromEntries(fromFiles) };
}

/** For a skill that goes back to earlier files, which state these details. */
export function restoreDetails(skill: Skill, stated: SkillDetails): SkillEvent[] {
  const details = detailsWith(skill, stated);
  if (isDeepStrictEqual(details, skill.details)) return [];
  return [{ type: "SkillDetailsChanged", data: { name: skill.name, details } }];
}
