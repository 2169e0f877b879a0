import {
  labelledVersion,
  latestVersion,
  type Skill,
  skillArchived,
  type Version,
} from "@skillplane/catalogue";
import {
  CURRENT,
  type Finding,
  Problem,
  type SkillDetails,
  type SkillEvent,
} from "@skillplane/contracts";
import { SKILL_MD } from "@skillplane/skill-format";
import semver from "semver";
import { predecessorOf } from "../contracts/compatibility.ts";
import { create, newVersion, type Proposal, type VersionDraft } from "../skills/rules.ts";

interface Register {
  draft: VersionDraft;
  version: string;
  details: Partial<SkillDetails>;
}

export function register(skill: Skill | undefined, command: Register): Proposal {
  const { draft, version } = command;
  const given = Object.entries(command.details).filter(([, value]) => value !== undefined);
  const details = { ...(skill?.details ?? draft.statedDetails), ...Object.fromEntries(given) };
  if (!skill) return create(skill, { draft, details, allowReserved: false });
  if (skill.archived) return skillArchived(skill.name);

  const same = registeredAs(skill, version);
  if (same?.purged) {
    const detail = `Version ${version} of "${skill.name}" was purged. Give this one a new version.`;
    return new Problem("purged", detail, { name: skill.name });
  }
  if (same && same.digest !== draft.digest) {
    return new Problem(
      "version_taken",
      `"${skill.name}" already has a version ${version} with other content. Give this one a new version.`,
      { name: skill.name },
    );
  }
  // Neither a replayed definition nor a fix to an old release brings old details back.
  const isOld = (same && same !== latestVersion(skill)) || currentAbove(skill, version);
  const defined = registered(skill, isOld ? skill.details : details);
  return same ? [defined] : [defined, newVersion(draft)];
}

export function registeredAs(skill: Skill, version: string): Version | undefined {
  return skill.versions.find((each) => each.semver === version);
}

/** The version that supplies the files which a definition does not describe. */
export function baseFor(skill: Skill, version: string): Version {
  return registeredAs(skill, version) ?? predecessorOf(skill, version) ?? latestVersion(skill);
}

/** Warns that a version below `current` is stored but not selected, which its author may not expect. */
export function olderReleaseFindings(skill: Skill, made: Version): Finding[] {
  const current = currentAbove(skill, made.semver);
  if (!current || made !== latestVersion(skill)) return [];
  const message =
    `${made.semver} is below ${current.semver}, which stays "current". As the newest version it ` +
    "is what edits build on, until you register a higher one. To serve it, run: " +
    `skillplane label ${skill.name} current ${made.number}`;
  return [{ rule: "older-release", severity: "warning", message, file: SKILL_MD }];
}

function currentAbove(skill: Skill, version: string): Version | undefined {
  const current = labelledVersion(skill, CURRENT);
  return current && semver.gt(current.semver, version) ? current : undefined;
}

function registered({ name }: Skill, details: SkillDetails): SkillEvent {
  return { type: "SkillRegistered", data: { name, details } };
}
