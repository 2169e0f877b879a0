import { isDeepStrictEqual } from "node:util";
import { filesToBuildOn, latestVersion, type Skill, type Version } from "@skillplane/catalogue";
import { exactReference, type FileEntry, Problem, type SkillEvent } from "@skillplane/contracts";
import { digestOf, OWN_METADATA_PATH } from "@skillplane/skill-format";
import { newVersion, type Proposal, publish, type VersionDraft } from "../skills/rules.ts";

interface Retire {
  source: string;
  force: boolean;
}

interface Sync extends Retire {
  draft: VersionDraft;
  /** The draft's files, without any that it inherited. */
  treeFiles: FileEntry[];
  takeOver: boolean;
  allowReserved: boolean;
}

/** A skill belongs to the source that last synced it. */
export function sourceOf(skill: Skill): string | undefined {
  const origin = skill.versions.findLast(({ cause }) => cause === "sync")?.origin;
  return origin?.kind === "source" ? origin.source : undefined;
}

export function sync(skill: Skill | undefined, command: Sync): Proposal {
  const { draft, source, force, takeOver, allowReserved } = command;
  if (!skill) return publish(skill, { draft, merge: false, allowReserved });

  const isOwn = sourceOf(skill) === source;
  if (!isOwn && !takeOver) return notOwn(skill);
  const restored: SkillEvent[] = skill.archived
    ? [{ type: "SkillRestored", data: { name: skill.name } }]
    : [];
  if (isOwn && hasNothingNew(skill, command)) return restored;
  const purged = force ? undefined : purgedVersionIn(skill, command);
  if (purged) return stillInTree(skill, purged);
  if (isOwn && !force && losesEdits(skill, draft.files)) return editedElsewhere(skill);

  const active = { ...skill, archived: false };
  const published = publish(active, { draft, merge: true, allowReserved });
  if (published instanceof Problem) return published;
  // Make a version even of unchanged files, as the base from which later syncs detect edits.
  return [...restored, ...(published.length > 0 ? published : [newVersion(draft)])];
}

/** Whether the tree is as it was last synced, and the skill has at most been calibrated since. */
function hasNothingNew(skill: Skill, command: Sync): boolean {
  const { draft, force } = command;
  const synced = lastSynced(skill);
  if (!synced || !isTreeOf(synced, command)) return false;
  if (!isDeepStrictEqual(synced.naming, draft.naming)) return false;

  const isOnlyCalibrated = skill.versions
    .slice(synced.number)
    .every(({ cause, purged }) => cause === "calibration" || purged);
  return draft.digest === latestVersion(skill).digest || (isOnlyCalibrated && !force);
}

/** The purged version, if any, whose deleted files this sync would all store again. */
function purgedVersionIn(skill: Skill, command: Sync): Version | undefined {
  const sameFiles = skill.versions.filter((version) => isTreeOf(version, command));
  if (!sameFiles.every(({ purged }) => purged)) return undefined;
  const stored = [...skill.versions.flatMap(filesToBuildOn), ...command.treeFiles];
  const digests = new Set(stored.map(({ digest }) => digest));
  return sameFiles.find(({ files }) => files.every(({ digest }) => digests.has(digest)));
}

function isTreeOf({ files }: Version, { treeFiles }: Sync): boolean {
  const inherits = !treeFiles.some(isOwnMetadata);
  const tree = files.filter((file) => !(inherits && isOwnMetadata(file)));
  return digestOf(tree) === digestOf(treeFiles);
}

/** Archives a skill that is no longer in the source's tree. */
export function retire(skill: Skill, { source, force }: Retire): Proposal {
  if (skill.archived || sourceOf(skill) !== source) return [];
  // An edit of the triggers alone does not keep a deleted skill from being archived.
  const kept = filesToBuildOn(latestVersion(skill)).filter(isOwnMetadata);
  const synced = lastSynced(skill)?.files.filter((file) => !isOwnMetadata(file)) ?? [];
  if (!force && losesEdits(skill, [...synced, ...kept])) return editedElsewhere(skill);
  return [{ type: "SkillArchived", data: { name: skill.name } }];
}

function isOwnMetadata({ path }: FileEntry): boolean {
  return path === OWN_METADATA_PATH;
}

function lastSynced(skill: Skill): Version | undefined {
  return skill.versions.findLast(({ cause, purged }) => cause === "sync" && !purged);
}

/** Whether a file changed since the last sync, and the incoming files do not have that change. */
function losesEdits(skill: Skill, incoming: FileEntry[]): boolean {
  const base = statesOf(lastSynced(skill)?.files ?? []);
  const here = statesOf(filesToBuildOn(latestVersion(skill)));
  const next = statesOf(incoming);
  return [...base.keys(), ...here.keys()].some(
    (path) => here.get(path) !== base.get(path) && here.get(path) !== next.get(path),
  );
}

function statesOf(files: FileEntry[]): Map<string, string> {
  return new Map(files.map(({ path, digest, executable }) => [path, `${digest} ${executable}`]));
}

function notOwn(skill: Skill): Problem {
  const { name } = skill;
  const owner = sourceOf(skill);
  const whose = owner ? `belongs to the source "${owner}"` : "was not made by a sync";
  const detail = `The skill "${name}" ${whose}. Rename yours, or have an admin sync with --take-over.`;
  return new Problem("name_taken", detail, { name });
}

/** Syncs run unattended, so the next one would quietly undo the purge. */
function stillInTree({ name }: Skill, { number }: Version): Problem {
  const detail = `The tree still holds the files of ${exactReference(name, number)}, which was purged. Change them, or sync with --force to store them again.`;
  return new Problem("purged", detail, { name });
}

function editedElsewhere(skill: Skill): Problem {
  const { name } = skill;
  const { number, author, cause } = latestVersion(skill);
  return new Problem(
    "stale",
    `"${name}" was edited elsewhere since its last sync: ${author} made ` +
      `${exactReference(name, number)} (${cause}). Bring that into the tree, or sync with --force.`,
    { name },
  );
}
