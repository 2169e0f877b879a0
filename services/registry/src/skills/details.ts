import { isDeepStrictEqual } from "node:util";
import { latestVersion, newestOf, type Skill, type Version } from "@skillplane/catalogue";
import type { SkillDetails, SkillEvent } from "@skillplane/contracts";

/** The skill's details once its files say `stated`. Those edited through the API are kept. */
export function detailsWith(skill: Skill, stated: SkillDetails): SkillDetails {
  const { statedDetails } = latestVersion(skill);
  const fromFiles = Object.entries(stated).filter(([key]) => {
    const detail = key as keyof SkillDetails;
    return isDeepStrictEqual(skill.details[detail], statedDetails[detail]);
  });
  return { ...skill.details, ...Object.fromEntries(fromFiles) };
}

/** The event that updates the details, if any change, when a skill goes back to earlier files. */
export function restoreDetails(skill: Skill, stated: SkillDetails): SkillEvent[] {
  const details = detailsWith(skill, stated);
  if (isDeepStrictEqual(details, skill.details)) return [];
  return [{ type: "SkillDetailsChanged", data: { name: skill.name, details } }];
}

/** As `restoreDetails`, when a version is purged or rejected. */
export function detailsWithout(skill: Skill, version: Version): SkillEvent[] {
  const newest = newestOf(skill.versions.filter((other) => other !== version));
  return newest ? restoreDetails(skill, newest.statedDetails) : [];
}
