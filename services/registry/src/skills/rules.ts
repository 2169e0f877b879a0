import { isDeepStrictEqual } from "node:util";
import {
  latestVersion,
  type Skill,
  skillArchived,
  skillEtag,
  unlessStale,
} from "@skillplane/catalogue";
import {
  checkNewName,
  exactReference,
  Problem,
  type SkillDetails,
  type SkillEvent,
  type SkillHead,
  type VersionRecord,
} from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";

/** Files that have been read and checked, and may become a version. */
export interface VersionDraft extends Omit<VersionRecord, "number" | "semver"> {
  name: string;
  declaredVersion: string | undefined;
  moreToCome?: boolean;
  /** One of its files came from no approved version, and not from the upload. */
  inheritsUnapproved?: boolean;
  /** The tokens that wrote that file, if it came from the skill's former name. */
  coauthorIds?: string[];
}

/**
 * An event, or a request for a new version. `eventsOf` in gate/rules.ts turns the request into
 * events: it numbers the version, and decides whether `current` moves to it at once.
 */
export type ProposedEvent = SkillEvent | { type: "NewVersion"; draft: VersionDraft };

export type Proposal = Decision<ProposedEvent>;

interface Create {
  draft: VersionDraft;
  details: SkillDetails;
  allowReserved: boolean;
}

export function create(skill: Skill | undefined, command: Create): Proposal {
  const { draft, details, allowReserved } = command;
  const { name } = draft;
  if (skill) return nameTaken(skill);
  return (
    checkNewName(name, allowReserved) ?? [
      { type: "SkillRegistered", data: { name, details } },
      newVersion(draft),
    ]
  );
}

interface Revise {
  /** Absent when the edit leaves the files alone. */
  draft: VersionDraft | undefined;
  details: Partial<SkillDetails>;
  baseVersion?: number;
}

export function revise(skill: Skill, command: Revise): Proposal {
  const { draft, details, baseVersion } = command;
  if (skill.archived) return skillArchived(skill.name);

  const changesFiles = draft && !isSameVersion(draft, latestVersion(skill));
  const proposed = changesFiles ? [newVersion(draft)] : [];
  const given = Object.entries(details).filter(([, value]) => value !== undefined);
  const revised = { ...skill.details, ...Object.fromEntries(given) };
  if (!isDeepStrictEqual(revised, skill.details)) {
    proposed.push({ type: "SkillDetailsChanged", data: { name: skill.name, details: revised } });
  }
  // An edit that changes nothing skips the check of its base. So a retry after a lost reply, which
  // still names the old base, succeeds.
  return proposed.length === 0 ? [] : (checkBase(skill, baseVersion) ?? proposed);
}

type Compared = Pick<VersionRecord, "digest" | "naming">;

/** The same files make another version when their dependencies have other names in the catalogue. */
export function isSameVersion(one: Compared, other: Compared): boolean {
  return (
    one.digest === other.digest &&
    isDeepStrictEqual(one.naming?.references, other.naming?.references)
  );
}

/** An edit that may also archive or restore. An archived skill must be restored to be edited. */
export function reviseWithStatus(
  skill: Skill,
  command: Revise,
  status: SkillHead["status"] | undefined,
): Proposal {
  if (status === undefined) return revise(skill, command);
  const edits = revise({ ...skill, archived: false }, command);
  if (edits instanceof Problem) return edits;

  const data = { name: skill.name };
  if (!skill.archived) {
    return status === "archived" ? [...edits, { type: "SkillArchived", data }] : edits;
  }
  if (status === "active") return [{ type: "SkillRestored", data }, ...edits];
  return edits.length === 0 ? [] : skillArchived(skill.name);
}

/** Refuses a change that was based on another version than the newest. */
export function checkBase(skill: Skill, baseVersion: number | undefined): Problem | undefined {
  const { name } = skill;
  const latest = latestVersion(skill).number;
  if (baseVersion === undefined || baseVersion === latest) return undefined;
  return new Problem(
    "stale",
    `The change is based on version ${baseVersion} of "${name}", but the newest is ${latest}. ` +
      `Read ${exactReference(name, latest)} and make the change again.`,
    { name, latest },
  );
}

interface Publish {
  draft: VersionDraft;
  /** For a new skill, these override the details in its files. */
  details?: Partial<SkillDetails>;
  merge: boolean;
  allowReserved: boolean;
}

export function publish(skill: Skill | undefined, command: Publish): Proposal {
  const { draft, details, merge, allowReserved } = command;
  const stated = draft.statedDetails;
  if (!skill) return create(skill, { draft, details: { ...stated, ...details }, allowReserved });

  const latest = latestVersion(skill);
  if (isSameVersion(draft, latest) && !latest.purged) return [];
  if (!merge) return nameTaken(skill);

  // Only the details that the files changed are taken, so edits made here survive an update.
  const changed = Object.entries(stated).filter(
    ([key, value]) => !isDeepStrictEqual(value, latest.statedDetails[key as keyof SkillDetails]),
  );
  return revise(skill, { draft, details: Object.fromEntries(changed) });
}

/** Upgrades update a built-in skill, until someone edits, archives or purges it. */
export function seed(skill: Skill | undefined, draft: VersionDraft): Proposal {
  if (skill && (skill.archived || latestVersion(skill).cause !== "seed")) return [];
  if (skill?.versions.some(({ purged }) => purged)) return [];
  return publish(skill, { draft, merge: true, allowReserved: false });
}

export function archive({ name, archived }: Skill): Proposal {
  return archived ? [] : [{ type: "SkillArchived", data: { name } }];
}

export function restore({ name, archived }: Skill): Proposal {
  return archived ? [{ type: "SkillRestored", data: { name } }] : [];
}

export function newVersion(draft: VersionDraft): ProposedEvent {
  return { type: "NewVersion", draft };
}

function nameTaken({ name, archived }: Skill): Problem {
  const holder = archived ? "An archived skill" : "Another skill";
  return new Problem("name_taken", `${holder} already has the name "${name}".`, { name });
}

/** Refuses a change to a skill whose files, details, status or team are not those that `etag` stands for. */
export function unlessSkillChanged(
  skill: Skill,
  etag: string | undefined,
  proposal: Proposal,
): Proposal {
  const { name } = skill;
  const latest = latestVersion(skill);
  return unlessStale(proposal, {
    expected: etag,
    actual: skillEtag(skill, latest),
    what: `"${name}", whose newest version is ${latest.number},`,
    extensions: { name, latest: latest.number },
  });
}
