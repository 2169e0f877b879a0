import { isDeepStrictEqual } from "node:util";
import {
  type Archival,
  type BindingTarget,
  CURRENT,
  type Recorded,
  type Rejection,
  type SkillDetails,
  type SkillEvent,
  type Tombstone,
  type VersionRecord,
} from "@skillplane/contracts";

/** Who asked for a version's approval, and what people have said since. */
export interface Approval {
  needed: number;
  /** Whether the version must pass its impact check as well. */
  needsCheck: boolean;
  /** The id of the author's token. Absent if the server itself made the version. */
  authorId: string | undefined;
  /** The number of the version that it was made from, if that one was not approved at the time. */
  buildsOn?: number | undefined;
  /** The ids of the tokens whose unapproved triggers a rename carried into the version. */
  coauthorIds?: readonly string[] | undefined;
  approvals: readonly { by: string; tokenId: string | undefined; at: string }[];
  rejection?: Rejection | undefined;
}

export interface Version extends VersionRecord {
  /** It waits at the release gate: only an exact reference puts it to use. */
  gated: boolean;
  approval?: Approval | undefined;
  /** A rollback went back past it, so ranges skip it. */
  leftBehind: boolean;
  /** Its files are gone. What the log recorded of it is still here. */
  purged?: Tombstone | undefined;
  author: string;
  createdAt: string;
}

export interface Skill {
  name: string;
  details: SkillDetails;
  archived: boolean;
  /** The team that owns it. Null if an admin opened it to everyone, and absent if it never had one. */
  team?: string | null | undefined;
  /** The source that last synced it. */
  source?: string | undefined;
  /** The skill that a sync renamed to this one, and its version in service at that time. */
  renamedFrom?: { name: string; number: number } | undefined;
  /** The last version whose triggers a sync found to have been pulled into the tree. */
  pulledVersion?: number | undefined;
  /** Present while it has left its source's tree, and is not archived yet. */
  archival?: Archival | undefined;
  /** Version N is at index N - 1. */
  versions: readonly Version[];
  /** Version numbers by label. */
  labels: ReadonlyMap<string, number>;
  /** `current` stays where it is when a version is made or released. */
  held: boolean;
  /** The highest number that `current` has marked, or 0. It is above `current` after a move back. */
  furthestCurrent: number;
  /** The agents and workflow nodes that it is bound to, oldest binding first. */
  bindings: readonly BindingTarget[];
  createdAt: string;
  updatedAt: string;
}

export function evolveSkill(skill: Skill | undefined, event: Recorded<SkillEvent>): Skill {
  if (skill) return { ...changed(skill, event), updatedAt: event.time };
  if (event.type !== "SkillRegistered") {
    throw new Error(`Event ${event.id} (${event.type}) is about a skill that was not registered.`);
  }
  return {
    name: event.data.name,
    details: event.data.details,
    archived: false,
    versions: [],
    labels: new Map(),
    held: false,
    furthestCurrent: 0,
    bindings: [],
    createdAt: event.time,
    updatedAt: event.time,
  };
}

function changed(skill: Skill, event: Recorded<SkillEvent>): Skill {
  switch (event.type) {
    case "SkillRegistered":
    case "SkillDetailsChanged":
      return { ...skill, details: event.data.details };
    case "SkillVersioned": {
      const { name, gated = false, moreToCome, ...record } = event.data;
      const { metadata, time: createdAt } = event;
      const version = { ...record, gated, leftBehind: false, author: metadata.actor, createdAt };
      const source = record.origin?.kind === "source" ? record.origin.source : skill.source;
      return { ...skill, source, versions: afterRollback([...skill.versions, version], version) };
    }
    case "SkillTeamAssigned":
      return { ...skill, team: event.data.team };
    case "SkillApprovalRequested":
    case "SkillVersionApproved":
    case "SkillVersionRejected": {
      const index = event.data.number - 1;
      const version = skill.versions[index] as Version;
      const approval = evolveApproval(version.approval as Approval, event);
      return { ...skill, versions: skill.versions.with(index, { ...version, approval }) };
    }
    case "SkillVersionReleased": {
      const index = event.data.number - 1;
      const version = { ...(skill.versions[index] as Version), gated: false };
      return { ...skill, versions: afterRollback(skill.versions.with(index, version), version) };
    }
    case "SkillVersionPurged": {
      const index = event.data.number - 1;
      const purged = { by: event.metadata.actor, at: event.time, reason: event.data.reason };
      const version = { ...(skill.versions[index] as Version), purged };
      return { ...skill, versions: skill.versions.with(index, version) };
    }
    case "SkillUnlabelled": {
      const labels = new Map(skill.labels);
      labels.delete(event.data.label);
      return { ...skill, labels };
    }
    case "SkillHeld":
      return { ...skill, held: true };
    case "SkillUnheld":
      return { ...skill, held: false };
    case "SkillLabelled": {
      const labels = new Map(skill.labels).set(event.data.label, event.data.number);
      const furthestCurrent = Math.max(skill.furthestCurrent, labels.get(CURRENT) ?? 0);
      return { ...skill, labels, furthestCurrent };
    }
    case "SkillBound":
      return {
        ...skill,
        bindings: [...otherBindings(skill, event.data.target), event.data.target],
      };
    case "SkillUnbound":
      return { ...skill, bindings: otherBindings(skill, event.data.target) };
    case "SkillRenamed":
      return { ...skill, renamedFrom: event.data.from };
    case "SkillTriggersPulled":
      return { ...skill, pulledVersion: event.data.number };
    case "SkillArchivalScheduled": {
      const { name, ...archival } = event.data;
      return { ...skill, archival };
    }
    case "SkillArchivalCancelled":
      return { ...skill, archival: undefined };
    case "SkillArchived":
      return { ...skill, archived: true, archival: undefined };
    case "SkillRestored":
      return { ...skill, archived: false };
  }
}

type ApprovalEvent = Extract<
  SkillEvent,
  { type: "SkillApprovalRequested" | "SkillVersionApproved" | "SkillVersionRejected" }
>;

function evolveApproval(approval: Approval, event: Recorded<ApprovalEvent>): Approval {
  const { actor: by, tokenId } = event.metadata;
  switch (event.type) {
    case "SkillApprovalRequested": {
      const { needed, needsCheck, buildsOn, coauthorIds } = event.data;
      return { needed, needsCheck, buildsOn, coauthorIds, authorId: tokenId, approvals: [] };
    }
    case "SkillVersionApproved":
      return { ...approval, approvals: [...approval.approvals, { by, tokenId, at: event.time }] };
    case "SkillVersionRejected":
      return { ...approval, rejection: { by, at: event.time, reason: event.data.reason } };
  }
}

/** An admin may release a rejected version, which from then on counts like any other. */
export function isRejected({ gated, approval }: Version): boolean {
  return gated && approval?.rejection !== undefined;
}

function otherBindings({ bindings }: Skill, target: BindingTarget): BindingTarget[] {
  return bindings.filter((bound) => !isDeepStrictEqual(bound, target));
}

/** A rollback leaves behind the versions that it went back past, once it is through the gate. */
function afterRollback(versions: Version[], { number, restores, gated }: Version): Version[] {
  if (restores === undefined || gated) return versions;
  return versions.map((version) => {
    const isPassed = version.number > restores && version.number < number;
    return isPassed && !version.leftBehind ? { ...version, leftBehind: true } : version;
  });
}

export function foldSkill(history: readonly Recorded<SkillEvent>[]): Skill | undefined {
  return history.reduce<Skill | undefined>(evolveSkill, undefined);
}
