import {
  latestVersion,
  resolveVersion,
  type Skill,
  skillArchived,
  type Version,
} from "@skillplane/catalogue";
import { type Finding, Problem, type SkillDetails, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import { SKILL_MD } from "@skillplane/skill-format";
import semver from "semver";
import { predecessorOf } from "../contracts/compatibility.ts";
import { type Candidate, create, versionEvents } from "../skills/rules.ts";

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
  if (!same) return [registered(skill, details), ...versionEvents(skill, candidate)];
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

/** A fix to an old release is the newest version like any other, which its author may not expect. */
export function olderReleaseFindings(skill: Skill, made: Version): Finding[] {
  const highest = resolveVersion(skill, ">=0.0.0");
  if (highest instanceof Problem || made !== latestVersion(skill)) return [];
  if (semver.gte(made.semver, highest.semver)) return [];
  const message =
    `${made.semver} is below ${highest.semver}, but as the newest version it is what edits build ` +
    `on and what "current" follows. To serve ${highest.semver}, run: ` +
    `skillplane label ${skill.name} current ${highest.number} --hold`;
  return [{ rule: "older-release", severity: "warning", message, file: SKILL_MD }];
}

function registered({ name }: Skill, details: SkillDetails): SkillEvent {
  return { type: "SkillRegistered", data: { name, details } };
}
