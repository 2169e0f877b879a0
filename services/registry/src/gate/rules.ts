import {
  movesCurrent,
  type Skill,
  skillArchived,
  supersedingVersion,
  type Version,
} from "@skillplane/catalogue";
import { CURRENT, type Policy, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import type { ProposedEvent, VersionDraft } from "../skills/rules.ts";
import { assignSemver } from "../skills/semver.ts";

type GatePolicy = Pick<Policy, "releaseGate">;

/**
 * Turns what a rule proposes into events. Every version is numbered here, so none can bypass the
 * release gate.
 */
export function eventsOf(
  skill: Skill | undefined,
  proposed: readonly ProposedEvent[],
  policy: GatePolicy,
): SkillEvent[] {
  return proposed.flatMap((event) =>
    event.type === "NewVersion" ? versionEvents(skill, event.draft, policy) : event,
  );
}

function versionEvents(
  skill: Skill | undefined,
  draft: VersionDraft,
  policy: GatePolicy,
): SkillEvent[] {
  const { name, declaredVersion, ...record } = draft;
  const earlier = skill?.versions.map((version) => version.semver) ?? [];
  const number = earlier.length + 1;
  const data = { name, number, semver: assignSemver(declaredVersion, earlier), ...record };
  if (mustWait(skill, draft, policy)) {
    return [{ type: "SkillVersioned", data: { ...data, gated: true } }];
  }
  const made: SkillEvent = { type: "SkillVersioned", data };
  if (skill && !movesCurrent(skill, data)) return [made];
  return [made, { type: "SkillLabelled", data: { name, label: CURRENT, number } }];
}

/** A rollback to a released version must work at once, in an emergency. */
function mustWait(
  skill: Skill | undefined,
  { restores }: VersionDraft,
  policy: GatePolicy,
): boolean {
  const restoresReleased = restores !== undefined && !skill?.versions[restores - 1]?.gated;
  return policy.releaseGate && !restoresReleased;
}

export function override(skill: Skill, version: Version, reason: string): Decision<SkillEvent> {
  return skill.archived ? skillArchived(skill.name) : release(skill, [version], { reason });
}

/** Releases those of a skill's versions that passed a check and still wait. */
export function releasePassed(
  skill: Skill,
  passed: readonly number[],
  check: string,
): SkillEvent[] {
  if (skill.archived) return [];
  const versions = skill.versions.filter(({ number }) => passed.includes(number));
  return release(skill, versions, { check });
}

function release(
  skill: Skill,
  versions: readonly Version[],
  grounds: { check?: string; reason?: string },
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
