import {
  isBackport,
  isRejected,
  isReleased,
  latestVersion,
  resolveVersion,
  type Skill,
  skillArchived,
  type Version,
} from "@skillplane/catalogue";
import { isProblem, Problem } from "@skillplane/contracts";
import { restoreDetails } from "../skills/details.ts";
import {
  checkBase,
  isSameVersion,
  newVersion,
  type Proposal,
  type VersionDraft,
} from "../skills/rules.ts";

/** The version that a rollback brings back: the one named, or else the previous one. */
export function rollbackTarget(skill: Skill, named: string | undefined): Version | Problem {
  if (named === undefined) {
    const detail = `"${skill.name}" has no earlier version to roll back to.`;
    return previousVersion(skill) ?? new Problem("no_rollback_target", detail);
  }
  const target = resolveVersion(skill, named);
  if (isProblem(target, "not_found")) return new Problem("no_rollback_target", target.message);
  return target;
}

/** A second rollback goes further back, and never returns to what the first one undid. */
function previousVersion(skill: Skill): Version | undefined {
  const latest = latestVersion(skill);
  const { number } = originalOf(skill, latest);
  return skill.versions.findLast(
    (version) =>
      version.number < number &&
      !isSameVersion(version, latest) &&
      !version.leftBehind &&
      !version.purged &&
      !isRejected(version) &&
      // A rollback from a released version never goes to one that is still gated.
      (latest.gated || !version.gated) &&
      !isFixToOlderRelease(skill, version),
  );
}

/** A fix to an older release was never `current`, so a rollback does not return to it. */
function isFixToOlderRelease(skill: Skill, version: Version): boolean {
  return skill.versions
    .slice(0, version.number - 1)
    .some((other) => isReleased(other) && !other.leftBehind && isBackport(skill, version, other));
}

function originalOf(skill: Skill, version: Version): Version {
  let original = version;
  while (original.restores !== undefined) {
    original = skill.versions[original.restores - 1] as Version;
  }
  return original;
}

interface Rollback {
  target: Version;
  /** The target's files, read again. */
  draft: VersionDraft;
  baseVersion: number | undefined;
}

export function rollback(skill: Skill, command: Rollback): Proposal {
  const { target, draft, baseVersion } = command;
  if (skill.archived) return skillArchived(skill.name);

  const latest = latestVersion(skill);
  const passesGate = latest.gated && !target.gated;
  if (isSameVersion(target, latest) && !passesGate) return [];

  const restored = { ...draft, declaredVersion: target.semver, restores: target.number };
  return (
    checkBase(skill, baseVersion) ?? [
      newVersion(restored),
      ...restoreDetails(skill, draft.statedDetails),
    ]
  );
}
