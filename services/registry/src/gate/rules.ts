import {
  isRejected,
  isUnapproved,
  latestVersion,
  movesCurrent,
  type Skill,
  skillArchived,
  supersedingVersion,
  type Version,
} from "@skillplane/catalogue";
import { CURRENT, type Policy, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import { restoreDetails } from "../skills/details.ts";
import type { ProposedEvent, VersionDraft } from "../skills/rules.ts";
import { assignSemver } from "../skills/semver.ts";

type GatePolicy = Pick<Policy, "releaseGate" | "approvals" | "reviewedSources">;

/**
 * Turns what a rule proposes into events. Every version is numbered here, so none can bypass the
 * release gate.
 */
export function eventsOf(
  skill: Skill | undefined,
  proposed: readonly ProposedEvent[],
  policy: GatePolicy,
): SkillEvent[] {
  const assigned = proposed.find((event) => event.type === "SkillTeamAssigned");
  const team = assigned ? assigned.data.team : (skill?.team ?? null);
  return proposed.flatMap((event) =>
    event.type === "NewVersion" ? versionEvents(skill, event.draft, policy, team) : event,
  );
}

function versionEvents(
  skill: Skill | undefined,
  draft: VersionDraft,
  policy: GatePolicy,
  team: string | null,
): SkillEvent[] {
  const { name, declaredVersion, inheritsUnapproved, coauthorIds, ...record } = draft;
  const earlier = skill?.versions.map((version) => version.semver) ?? [];
  const number = earlier.length + 1;
  const data = { name, number, semver: assignSemver(declaredVersion, earlier), ...record };
  const { needed, needsCheck } = gateRequirements(skill, draft, policy);
  if (needed > 0 || needsCheck) {
    const gated: SkillEvent = { type: "SkillVersioned", data: { ...data, gated: true } };
    const others = { ...unapprovedBase(skill, draft), ...(coauthorIds && { coauthorIds }) };
    const request = { name, number, team, needed, needsCheck, ...others };
    return needed > 0 ? [gated, { type: "SkillApprovalRequested", data: request }] : [gated];
  }
  const made: SkillEvent = { type: "SkillVersioned", data };
  if (skill && !movesCurrent(skill, data)) return [made];
  return [made, { type: "SkillLabelled", data: { name, label: CURRENT, number } }];
}

function unapprovedBase(
  skill: Skill | undefined,
  { restores }: VersionDraft,
): { buildsOn?: number } {
  const base =
    skill && (restores === undefined ? latestVersion(skill) : skill.versions[restores - 1]);
  return base && isUnapproved(base) ? { buildsOn: base.number } : {};
}

/** How many approvals a new version needs, and whether it must pass its impact check. */
function gateRequirements(
  skill: Skill | undefined,
  { restores, origin, inheritsUnapproved }: VersionDraft,
  policy: GatePolicy,
): { needed: number; needsCheck: boolean } {
  // A rollback to a released version must work at once, in an emergency.
  const restoresReleased = restores !== undefined && !skill?.versions[restores - 1]?.gated;
  if (restoresReleased) return { needed: 0, needsCheck: false };
  // The review in Git covers only the files that are in Git.
  const isReviewed =
    origin?.kind === "source" &&
    policy.reviewedSources.includes(origin.source) &&
    !inheritsUnapproved;
  return { needed: isReviewed ? 0 : policy.approvals, needsCheck: policy.releaseGate };
}

export function override(skill: Skill, version: Version, reason: string): Decision<SkillEvent> {
  if (skill.archived) return skillArchived(skill.name);
  // A rejection took back the version's details. They return if it is the newest again.
  const isRevived = isRejected(version) && version.number > latestVersion(skill).number;
  const details = isRevived ? restoreDetails(skill, version.statedDetails) : [];
  return [...release(skill, [version], { reason }), ...details];
}

/** Releases those of a skill's versions that passed a check, and wait for nothing else. */
export function releasePassed(
  skill: Skill,
  passed: readonly number[],
  check: string,
): SkillEvent[] {
  if (skill.archived) return [];
  const versions = skill.versions.filter(({ number }) => passed.includes(number));
  return release(skill, versions.filter(waitsOnlyForCheck), { check });
}

export function waitsOnlyForCheck(version: Version): boolean {
  return version.gated && !isUnapproved(version);
}

export function release(
  skill: Skill,
  versions: readonly Version[],
  grounds: { check?: string; reason?: string } = {},
): SkillEvent[] {
  const { name } = skill;
  const waiting = versions.filter(({ gated, purged }) => gated && !purged);
  const events = waiting.map(
    ({ number }): SkillEvent => ({
      type: "SkillVersionReleased",
      data: { name, number, ...grounds },
    }),
  );

  const next = supersedingVersion(skill, waiting);
  if (next && movesCurrent(skill, next)) {
    const data = { name, label: CURRENT, number: next.number, check: grounds.check };
    events.push({ type: "SkillLabelled", data });
  }
  return events;
}
