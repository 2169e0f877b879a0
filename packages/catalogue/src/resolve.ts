import type { VersionSelector } from "@skillplane/contracts";
import { CURRENT, LATEST, Problem, parseReference } from "@skillplane/contracts";
import semver from "semver";
import type { Skill, Version } from "./skill.ts";

export interface Resolved {
  skill: Skill;
  version: Version;
}

export interface SkillLookup {
  get(name: string): Skill | undefined;
}

/** The one place where a reference, in any of its forms, becomes a version. */
export function resolveReference(skills: SkillLookup, written: string): Resolved | Problem {
  const reference = parseReference(written);
  if (reference instanceof Problem) return reference;

  const skill = skills.get(reference.name);
  if (!skill) return skillNotFound(reference.name);

  const version = findVersion(skill, reference.version ?? { kind: "label", label: CURRENT });
  if (!version) {
    return new Problem("not_found", `No version of "${skill.name}" matches "${written}".`);
  }
  return { skill, version };
}

/** As `resolveReference`, for callers that put the skill to use. */
export function resolveActive(skills: SkillLookup, written: string): Resolved | Problem {
  const resolved = resolveReference(skills, written);
  if (resolved instanceof Problem || !resolved.skill.archived) return resolved;
  return skillArchived(resolved.skill.name);
}

function findVersion(skill: Skill, selector: VersionSelector): Version | undefined {
  switch (selector.kind) {
    case "label":
      return labelledVersion(skill, selector.label);
    case "number":
      return skill.versions[selector.number - 1];
    case "semver":
      return skill.versions.find((version) => version.semver === selector.semver);
    case "digest":
      return skill.versions.findLast((version) => version.digest === selector.digest);
    case "range":
      return highestInRange(skill.versions, new semver.Range(selector.range));
  }
}

function highestInRange(versions: readonly Version[], range: semver.Range): Version | undefined {
  let highest: Version | undefined;
  for (const version of versions) {
    if (!range.test(version.semver)) continue;
    // Build metadata does not count in the comparison, so the later number wins a tie.
    if (!highest || semver.gte(version.semver, highest.semver)) highest = version;
  }
  return highest;
}

export function labelledVersion(skill: Skill, label: string): Version | undefined {
  const number = label === LATEST ? skill.versions.length : skill.labels.get(label);
  return number === undefined ? undefined : skill.versions[number - 1];
}

/** A skill and its first version are appended together, so there always is one. */
export function latestVersion(skill: Skill): Version {
  const version = skill.versions.at(-1);
  if (!version) throw new Error(`The skill "${skill.name}" has no version.`);
  return version;
}

export function skillNotFound(name: string): Problem {
  return new Problem("not_found", `There is no skill named "${name}".`, { name });
}

export function skillArchived(name: string): Problem {
  return new Problem("archived", `The skill "${name}" is archived.`, { name });
}
