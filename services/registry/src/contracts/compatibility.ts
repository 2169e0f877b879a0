import { isRejected, type Skill, type Version } from "@skillplane/catalogue";
import { Problem, type VersionRecord } from "@skillplane/contracts";
import { breakingChanges } from "@skillplane/json-schema";
import semver from "semver";

const NAMED_CHANGES = 10;

/** The release that callers would move up from: 1.4.0 for 1.5.0, even after 2.0.0. */
export function predecessorOf({ versions }: Skill, version: string): Version | undefined {
  const ceiling = new semver.SemVer(version);
  return versions
    .filter((each) => !each.leftBehind && !each.purged && !isRejected(each))
    .map((each) => ({ each, parsed: new semver.SemVer(each.semver) }))
    .filter(({ parsed }) => parsed.prerelease.length === 0 && parsed.compare(ceiling) <= 0)
    .sort((a, b) => a.parsed.compare(b.parsed))
    .at(-1)?.each;
}

/** Refuses a breaking change within a major version. Check that its schemas compile first. */
export function compatibilityRefusal(skill: Skill, made: VersionRecord): Problem | undefined {
  // A rollback brings back a contract that callers already had, and must work in an emergency.
  if (made.restores !== undefined) return undefined;
  if (!made.fields.contract && !skill.versions.some(({ fields }) => fields.contract)) {
    return undefined;
  }

  const before = predecessorOf(skill, made.semver);
  if (!before || semver.major(before.semver) !== semver.major(made.semver)) return undefined;
  const changes = breakingChanges(before.fields.contract, made.fields.contract);
  if (changes.length === 0) return undefined;

  const errors = changes.slice(0, NAMED_CHANGES);
  const list = errors.map(({ field, message }) => `${field} ${message}`).join("; ");
  return new Problem(
    "breaking_change",
    `${made.semver} breaks the contract of ${before.semver}: ${list}. Give it a new major version.`,
    { name: skill.name, errors },
  );
}
