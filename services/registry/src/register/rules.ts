import { latestVersion, type Skill, skillArchived, type Version } from "@skillplane/catalogue";
import { Problem, type SkillDetails, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import semver from "semver";
import { breakingChanges } from "../contracts/breaking.ts";
import { type Candidate, create, versionEvents } from "../skills/rules.ts";

const NAMED_CHANGES = 10;

interface Register {
  candidate: Candidate;
  version: string;
  details: Partial<SkillDetails>;
}

export function register(skill: Skill | undefined, command: Register): Decision<SkillEvent> {
  const { candidate, version } = command;
  const given = Object.entries(command.details).filter(([, value]) => value !== undefined);
  const details = { ...(skill?.details ?? candidate.statedDetails), ...Object.fromEntries(given) };
  if (!skill) return create(skill, { candidate, details, allowReserved: false });
  if (skill.archived) return skillArchived(skill.name);

  const same = registeredAs(skill, version);
  if (!same) {
    const refusal = checkCompatible(skill, command);
    return refusal ?? [registered(skill, details), ...versionEvents(skill, candidate)];
  }
  if (same.digest !== candidate.digest) {
    return new Problem(
      "version_taken",
      `"${skill.name}" already has a version ${version} with other content. Give this one a new version.`,
      { name: skill.name },
    );
  }
  // Replaying an old definition must not bring its details back.
  return [registered(skill, same === latestVersion(skill) ? details : skill.details)];
}

export function registeredAs(skill: Skill, version: string): Version | undefined {
  return skill.versions.find((each) => each.semver === version);
}

/** The version whose files a definition is written into, for what it does not state. */
export function baseFor(skill: Skill, version: string): Version {
  return registeredAs(skill, version) ?? predecessorOf(skill, version) ?? latestVersion(skill);
}

/** The release that callers would move up from: 1.4.0 for 1.5.0, even after 2.0.0. */
function predecessorOf({ versions }: Skill, version: string): Version | undefined {
  return versions
    .filter((each) => !each.leftBehind && !semver.prerelease(each.semver))
    .filter((each) => semver.lt(each.semver, version))
    .sort((a, b) => semver.compare(a.semver, b.semver))
    .at(-1);
}

function checkCompatible(skill: Skill, { candidate, version }: Register): Problem | undefined {
  const before = predecessorOf(skill, version);
  if (!before || semver.major(before.semver) !== semver.major(version)) return undefined;
  const changes = breakingChanges(before.fields.contract, candidate.fields.contract);
  if (changes.length === 0) return undefined;

  const errors = changes.slice(0, NAMED_CHANGES);
  const list = errors.map(({ field, message }) => `${field} ${message}`).join("; ");
  return new Problem(
    "breaking_change",
    `${version} breaks the contract of ${before.semver}: ${list}. Register it as a new major version.`,
    { name: skill.name, errors },
  );
}

function registered({ name }: Skill, details: SkillDetails): SkillEvent {
  return { type: "SkillRegistered", data: { name, details } };
}
