import { isDeepStrictEqual } from "node:util";
import { filesToBuildOn, latestVersion, type Skill, type Version } from "@skillplane/catalogue";
import { type Archival, exactReference, Problem, type SkillEvent } from "@skillplane/contracts";
import { digestOf, OWN_METADATA_PATH } from "@skillplane/skill-format";
import { newVersion, type Proposal, publish } from "../skills/rules.ts";
import { editedElsewhere, isOwnMetadata, lastSynced, lostPaths, rejectedSyncs } from "./edits.ts";
import { renameEvents } from "./renames.ts";
import { ifNothingNew, type Tree } from "./unchanged.ts";

interface FromSource {
  source: string;
  force: boolean;
}

interface Retire extends FromSource {
  /** Schedules the archival, in place of making it now. */
  later?: Archival | undefined;
  /** Why it must not be archived, for a reason outside the skill itself. */
  refusal?: Problem | undefined;
}

interface Sync extends FromSource, Tree {
  /** The skill that is renamed to this one. */
  predecessor?: Skill | undefined;
  takeOver: boolean;
  allowReserved: boolean;
}

export function sync(skill: Skill | undefined, command: Sync): Proposal {
  const { draft, force, predecessor } = command;
  const proposal = syncFiles(skill, command);
  if (!predecessor || proposal instanceof Problem) return proposal;
  if (predecessor.held && !predecessor.archived) return heldBack(predecessor, draft.name);
  // Triggers of the tree's own would replace the calibrated ones, which a rename must not lose.
  const losesTriggers = lostPaths(predecessor, draft).includes(OWN_METADATA_PATH);
  if (!force && losesTriggers) return editedElsewhere(predecessor);
  // After the event that creates or restores the skill, and before its version.
  return proposal.toSpliced(1, 0, ...renameEvents(draft.name, predecessor));
}

function syncFiles(skill: Skill | undefined, command: Sync): Proposal {
  const { draft, source, force, takeOver, allowReserved, predecessor } = command;
  if (!skill) return publish(skill, { draft, merge: false, allowReserved });

  const isOwn = skill.source === source;
  if (!isOwn && !takeOver) return notOwn(skill);
  const restored = restoration(skill);
  if (isOwn && rejectedVersionOf(skill, command)) return restored;
  const bringsOtherFiles = predecessor && draft.digest !== latestVersion(skill).digest;
  const noted = isOwn && !bringsOtherFiles ? ifNothingNew(skill, command, force) : undefined;
  if (noted) return [...restored, ...noted];
  const purged = force ? undefined : purgedVersionIn(skill, command);
  if (purged) return stillInTree(skill, purged);
  // A rename back to this name loses no edits: they moved to the other name, and return in the draft.
  if (isOwn && !force && !predecessor && lostPaths(skill, draft).length > 0) {
    return editedElsewhere(skill);
  }

  const active = { ...skill, archived: false };
  const published = publish(active, { draft, merge: true, allowReserved });
  if (published instanceof Problem) return published;
  // Make a version even of unchanged files, as the base from which later syncs detect edits.
  return [...restored, ...(published.length > 0 ? published : [newVersion(draft)])];
}

function restoration({ name, archived, archival }: Skill): SkillEvent[] {
  if (archived) return [{ type: "SkillRestored", data: { name } }];
  return archival ? [{ type: "SkillArchivalCancelled", data: { name } }] : [];
}

/** The version that this very tree has made already, if that was rejected. */
export function rejectedVersionOf(skill: Skill, tree: Tree): Version | undefined {
  return rejectedSyncs(skill).findLast(
    (version) => isTreeOf(version, tree) && isDeepStrictEqual(version.naming, tree.draft.naming),
  );
}

/** The purged version, if any, whose deleted files this sync would all store again. */
function purgedVersionIn(skill: Skill, command: Sync): Version | undefined {
  const sameFiles = skill.versions.filter((version) => isTreeOf(version, command));
  if (!sameFiles.every(({ purged }) => purged)) return undefined;
  const stored = [...skill.versions.flatMap(filesToBuildOn), ...command.treeFiles];
  const digests = new Set(stored.map(({ digest }) => digest));
  return sameFiles.find(({ files }) => files.every(({ digest }) => digests.has(digest)));
}

function isTreeOf({ files }: Version, { treeFiles }: Tree): boolean {
  const inherits = !treeFiles.some(isOwnMetadata);
  const tree = files.filter((file) => !(inherits && isOwnMetadata(file)));
  return digestOf(tree) === digestOf(treeFiles);
}

/** Archives a skill that is no longer in the source's tree. */
export function retire(skill: Skill, { source, force, later, refusal }: Retire): Proposal {
  if (skill.archived || skill.source !== source) return [];
  // An edit of the triggers alone does not keep a deleted skill from being archived.
  const latest = latestVersion(skill);
  const kept = filesToBuildOn(latest).filter(isOwnMetadata);
  const synced = lastSynced(skill)?.files.filter((file) => !isOwnMetadata(file)) ?? [];
  const unedited = { files: [...synced, ...kept], fields: latest.fields };
  if (!force && lostPaths(skill, unedited).length > 0) return editedElsewhere(skill);
  if (refusal) return refusal;

  const { name, archival } = skill;
  if (!later) return [{ type: "SkillArchived", data: { name } }];
  const isScheduled =
    archival?.evenIfUsed === later.evenIfUsed && archival.successor === later.successor;
  return isScheduled ? [] : [{ type: "SkillArchivalScheduled", data: { name, ...later } }];
}

function notOwn(skill: Skill): Problem {
  const { name, source: owner } = skill;
  const whose = owner ? `belongs to the source "${owner}"` : "was not made by a sync";
  const detail = `The skill "${name}" ${whose}. Rename yours, sync with --prefix or --exclude, or have an admin sync with --take-over.`;
  return new Problem("name_taken", detail, { name });
}

/** Syncs run unattended, so the next one would quietly undo the purge. */
function stillInTree({ name }: Skill, { number }: Version): Problem {
  const detail = `The tree still holds the files of ${exactReference(name, number)}, which was purged. Change them, or sync with --force to store them again.`;
  return new Problem("purged", detail, { name });
}

/** The new name would serve the very files that the hold keeps back. */
function heldBack({ name }: Skill, newName: string): Problem {
  const detail = `"${name}" is held at one version, and renaming it to "${newName}" would escape that. Keep its name until its team or an admin ends the hold, with \`skillplane label ${name} --release\`.`;
  return new Problem("held", detail, { name: newName });
}
