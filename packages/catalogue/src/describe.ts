import {
  type ApprovalInfo,
  CURRENT,
  exactReference,
  LATEST,
  type SkillHead,
  type SkillInfo,
  type SkillLabels,
  type SkillOwnership,
  type VersionInfo,
} from "@skillplane/contracts";
import { whyGated } from "./gated.ts";
import { etagOf } from "./preconditions.ts";
import { labelledVersion, latestVersion } from "./resolve.ts";
import type { Approval, Skill, Version } from "./skill.ts";

export function describeVersion(skill: Skill, version: Version): VersionInfo {
  const { number, semver, digest, cause, author, createdAt } = version;
  const { restores, job, origin, gated, leftBehind, purged } = version;
  const labels = [...skill.labels.keys(), LATEST]
    .filter((label) => labelledVersion(skill, label) === version)
    .sort();
  return {
    number,
    semver,
    digest,
    cause,
    restores,
    job,
    origin,
    naming: version.naming,
    labels,
    gated,
    whyGated: whyGated({ skill, version }),
    approval: version.approval && describeApproval(version.approval),
    leftBehind,
    purged,
    author,
    createdAt,
  };
}

export function describeApproval({ needed, approvals, rejection }: Approval): ApprovalInfo {
  return { needed, approvals: approvals.map(({ by, at }) => ({ by, at })), rejection };
}

export function describeLabels(skill: Skill): SkillLabels {
  const { name, labels, held } = skill;
  const latest = latestVersion(skill).number;
  const set = Object.fromEntries(labels);
  return { name, labels: { ...set, [LATEST]: latest }, held, etag: etagOf({ set, held }) };
}

/** The version that stands for a skill in lists. */
export function headVersion(skill: Skill): Version {
  return labelledVersion(skill, CURRENT) ?? latestVersion(skill);
}

export function describeOwnership({ name, team, source }: Skill): SkillOwnership {
  return { name, team: team ?? null, source: source ?? null };
}

export function describeHead(skill: Skill, version: Version = headVersion(skill)): SkillHead {
  return {
    ...describeOwnership(skill),
    ref: exactReference(skill.name, version.number),
    status: skill.archived ? "archived" : "active",
    summary: version.fields.summary,
    ...skill.details,
    version: describeVersion(skill, version),
    latest: latestVersion(skill).number,
    held: skill.held,
    createdAt: skill.createdAt,
    updatedAt: skill.updatedAt,
  };
}

export function describeSkill(skill: Skill, version: Version): SkillInfo {
  const { fields, files, findings } = version;
  return {
    ...describeHead(skill, version),
    ...fields,
    files,
    findings,
    etag: skillEtag(skill, version),
  };
}

/** Includes the version's number, so that an edit based on any but the newest is stale. */
export function skillEtag({ details, archived, team }: Skill, { number, digest }: Version): string {
  return `${number}-${etagOf({ digest, details, archived, team })}`;
}
