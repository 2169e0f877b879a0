import { CURRENT } from "@skillplane/contracts";
import semver from "semver";
import { labelledVersion } from "./resolve.ts";
import type { Skill, Version } from "./skill.ts";

/** The fields that decide which of two versions supersedes the other. A draft has them too. */
type Ranked = Pick<Version, "number" | "semver" | "cause">;

/** Whether `current` moves to a version when it is made, or released from the gate. */
export function movesCurrent(
  skill: Skill,
  version: Ranked,
  current: Ranked | undefined = labelledVersion(skill, CURRENT),
): boolean {
  if (skill.held || isSuperseded(skill, version)) return false;
  return current === undefined || supersedes(skill, version, current);
}

/** Whether a later version has been released in its place. */
export function isSuperseded(skill: Skill, version: Ranked): boolean {
  const later = skill.versions.slice(version.number);
  return later.some((other) => isReleased(other) && supersedes(skill, other, version));
}

/** Of some versions of a skill, oldest first, the one that supersedes the others. */
export function supersedingVersion(
  skill: Skill,
  versions: readonly Version[],
): Version | undefined {
  return versions.reduce<Version | undefined>(
    (best, version) => (!best || supersedes(skill, version, best) ? version : best),
    undefined,
  );
}

export function isReleased({ gated, purged }: Version): boolean {
  return !gated && !purged;
}

/** The later of two versions supersedes the earlier, unless it is a backport. */
function supersedes(skill: Skill, version: Ranked, other: Ranked): boolean {
  return version.number > other.number
    ? !isBackport(skill, version, other)
    : isBackport(skill, other, version);
}

/**
 * Whether a version is a backport: it was registered with a lower semver than `earlier` has, or is
 * an edit of such a version. Syncs, imports and rollbacks are never backports.
 */
export function isBackport(skill: Skill, version: Ranked, earlier: Ranked): boolean {
  const base = isEdit(version)
    ? skill.versions.findLast((other) => other.number < version.number && !isEdit(other))
    : version;
  if (base?.cause !== "register") return false;
  return semver.lt(base.semver, earlier.semver) && semver.lt(version.semver, earlier.semver);
}

function isEdit({ cause }: Ranked): boolean {
  return cause === "edit" || cause === "calibration";
}
