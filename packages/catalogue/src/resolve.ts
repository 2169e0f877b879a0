import type { VersionSelector } from "@skillplane/contracts";
import {
  CURRENT,
  exactReference,
  LATEST,
  orRefuse,
  Problem,
  parseReference,
} from "@skillplane/contracts";
import semver from "semver";
import { isRejected, type Skill, type Version } from "./skill.ts";

export interface Resolved {
  skill: Skill;
  version: Version;
}

export interface SkillLookup {
  get(name: string): Skill | undefined;
}

/** The one place where a reference, in any of its forms, becomes a version that can be read. */
export function resolveReference(skills: SkillLookup, written: string): Resolved | Problem {
  const resolved = resolveEvenIfPurged(skills, written);
  return resolved instanceof Problem ? resolved : (purgedRefusal(resolved) ?? resolved);
}

/** For callers that need only what the log recorded of a version, and none of its files. */
export function resolveEvenIfPurged(skills: SkillLookup, written: string): Resolved | Problem {
  const reference = parseReference(written);
  if (reference instanceof Problem) return reference;

  const skill = skills.get(reference.name);
  if (!skill) return skillNotFound(reference.name);

  const version = findVersion(skill, reference.version ?? { kind: "label", label: CURRENT });
  return version ? { skill, version } : noVersionMatches(skill, written);
}

/** Resolves what follows the `@` of a reference, within a skill that is already known. */
export function resolveVersion(skill: Skill, selector: string): Version | Problem {
  const resolved = resolveReference({ get: () => skill }, `${skill.name}@${selector}`);
  return resolved instanceof Problem ? resolved : resolved.version;
}

/**
 * As `resolveReference`, for callers that hand out a version's content or files. Only an exact
 * reference reaches a gated version.
 */
export function resolveServed(skills: SkillLookup, written: string): Resolved | Problem {
  const resolved = resolveReference(skills, written);
  if (resolved instanceof Problem || !resolved.version.gated) return resolved;

  const { skill, version } = resolved;
  const wanted = orRefuse(parseReference(written)).version;
  const inUse = wanted?.kind === "label" ? versionInUse(skill, wanted.label) : version;
  return inUse ? { skill, version: inUse } : noVersionMatches(skill, written);
}

/** As `resolveServed`, for callers that put the skill to use, which an archived one refuses. */
export function resolveActive(skills: SkillLookup, written: string): Resolved | Problem {
  const resolved = resolveServed(skills, written);
  if (resolved instanceof Problem) return resolved;
  return resolved.skill.archived ? skillArchived(resolved.skill.name) : resolved;
}

/** The version that a label selects at run time. For `latest`, that is the newest released version. */
export function versionInUse(skill: Skill, label: string): Version | undefined {
  if (label !== LATEST) return labelledVersion(skill, label);
  return newestOf(skill.versions.filter(({ gated }) => !gated));
}

function findVersion(skill: Skill, selector: VersionSelector): Version | undefined {
  switch (selector.kind) {
    case "label":
      return labelledVersion(skill, selector.label);
    case "number":
      return skill.versions[selector.number - 1];
    case "semver":
      return skill.versions.findLast((version) => version.semver === selector.semver);
    case "digest":
      return newestWithDigest(skill.versions, selector.digest);
    case "range":
      return highestInRange(skill.versions, selector.range);
  }
}

/** Versions may share files, as after a rollback. A released one is preferred, then a gated one. */
function newestWithDigest(versions: readonly Version[], digest: string): Version | undefined {
  const same = versions.filter((version) => version.digest === digest);
  return (
    same.findLast(({ gated, purged }) => !gated && !purged) ??
    same.findLast(({ purged }) => !purged) ??
    same.at(-1)
  );
}

function highestInRange(versions: readonly Version[], range: string): Version | undefined {
  // Newest first, so that the newest wins among semvers that differ only in build metadata.
  const reachable = versions
    .filter(({ gated, leftBehind, purged }) => !gated && !leftBehind && !purged)
    .reverse();
  const semvers = reachable.map((version) => version.semver);
  const highest = semver.maxSatisfying(semvers, range);
  return reachable.find((version) => version.semver === highest);
}

function noVersionMatches(skill: Skill, written: string): Problem {
  const version = latestVersion(skill);
  const refusal = purgedRefusal({ skill, version });
  if (refusal) return refusal;
  const state = isRejected(version) ? "was rejected" : "waits at the release gate";
  const hint = version.gated ? ` ${exactReference(skill.name, version.number)} ${state}.` : "";
  return new Problem("not_found", `No version of "${skill.name}" matches "${written}".${hint}`);
}

export function labelledVersion(skill: Skill, label: string): Version | undefined {
  if (label === LATEST) return latestVersion(skill);
  const number = skill.labels.get(label);
  const version = number === undefined ? undefined : skill.versions[number - 1];
  // A purge moves the labels away, but not in the past catalogue that a replay uses.
  return version?.purged ? undefined : version;
}

/**
 * The newest version that still has its files, or else the last that was purged. A skill and its
 * first version are appended together, so there always is one.
 */
export function latestVersion(skill: Skill): Version {
  const version = newestOf(skill.versions) ?? skill.versions.at(-1);
  if (!version) throw new Error(`The skill "${skill.name}" has no version.`);
  return version;
}

/**
 * The newest version that still has its files. One that was rejected, or that a rollback left
 * behind, is the last resort, so that neither a later edit nor a purge brings it back.
 */
export function newestOf(versions: readonly Version[]): Version | undefined {
  return (
    versions.findLast(
      (version) => !version.purged && !version.leftBehind && !isRejected(version),
    ) ?? versions.findLast(({ purged }) => !purged)
  );
}

/** The files that a skill's next version builds on. Once every version is purged there are none. */
export function filesToBuildOn({ files, purged }: Version): Version["files"] {
  return purged ? [] : files;
}

export function skillNotFound(name: string): Problem {
  return new Problem("not_found", `There is no skill named "${name}".`, { name });
}

export function skillArchived(name: string): Problem {
  return new Problem("archived", `The skill "${name}" is archived.`, { name });
}

/** It leaves out who purged the version and why, since a runtime may pass it on to a model. */
export function purgedRefusal({ skill: { name }, version }: Resolved): Problem | undefined {
  if (!version.purged) return undefined;
  const ref = exactReference(name, version.number);
  const detail = `${ref} was purged, and its files are gone. Use another version, or import a new one.`;
  return new Problem("purged", detail, { name, ref });
}
