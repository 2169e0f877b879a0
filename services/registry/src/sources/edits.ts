// What has been changed in a synced skill outside its source, and whether a sync would lose that.

import { isDeepStrictEqual } from "node:util";
import {
  filesToBuildOn,
  isRejected,
  isReleased,
  latestVersion,
  type Skill,
  type Version,
} from "@skillplane/catalogue";
import {
  exactReference,
  type FileEntry,
  Problem,
  type TriggerHistory,
  triggers,
  type VersionFields,
} from "@skillplane/contracts";
import { DEFINITION_KEYS, mergeTriggers, OWN_METADATA_PATH } from "@skillplane/skill-format";

/** Bounds the reply. A trigger pulled from a version older than these looks like the tree's own edit. */
const MOST_VERSIONS_BETWEEN = 20;

export function isOwnMetadata({ path }: Pick<FileEntry, "path">): boolean {
  return path === OWN_METADATA_PATH;
}

/** The last version that a sync made, of those that were neither purged nor rejected. */
export function lastSynced(skill: Skill): Version | undefined {
  return skill.versions.findLast((version) => isSync(version) && !isRejected(version));
}

/** The versions that syncs have made since `lastSynced`, all of which were rejected. */
export function rejectedSyncs(skill: Skill): Version[] {
  return skill.versions.slice(lastSynced(skill)?.number ?? 0).filter(isSync);
}

function isSync({ cause, purged }: Version): boolean {
  return cause === "sync" && !purged;
}

export function inheritsTriggers({ origin }: Version): boolean {
  return origin?.kind === "source" && origin.inheritsTriggers === true;
}

/** The version from which edits of the triggers count: the last that was synced or pulled. */
export function triggersBase(skill: Skill): Version | undefined {
  return skill.versions.findLast((version) => isSyncedOrPulled(skill, version));
}

/** As `triggersBase`, but past the syncs whose triggers did not come from the tree. */
export function lastTriggersInTree(skill: Skill): Version | undefined {
  return skill.versions.findLast(
    (version) =>
      isSyncedOrPulled(skill, version) &&
      (version.number === skill.pulledVersion || !inheritsTriggers(version)),
  );
}

function isSyncedOrPulled({ pulledVersion }: Skill, version: Version): boolean {
  if (version.purged || isRejected(version)) return false;
  return isSync(version) || version.number === pulledVersion;
}

export function triggerHistory(
  skill: Skill,
  base: Version | undefined,
  served: Version,
): TriggerHistory {
  const between = skill.versions.slice(base?.number ?? 0, served.number - 1).filter(isReleased);
  return {
    base: base?.fields.triggers ?? triggers.parse({}),
    between: between.slice(-MOST_VERSIONS_BETWEEN).map(({ fields }) => fields.triggers),
    served: served.fields.triggers,
  };
}

/** Whether they agree in what `agents/skillplane.yaml` states besides the triggers. */
export function hasSameDefinition(one: VersionFields, other: VersionFields): boolean {
  return DEFINITION_KEYS.every((key) => isDeepStrictEqual(one[key], other[key]));
}

/** The files besides `agents/skillplane.yaml` in which a version differs from a sync. */
export function editedPaths(synced: Version | undefined, version: Version): string[] {
  const [before, after] = [statesOf(synced?.files ?? []), statesOf(version.files)];
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => path !== OWN_METADATA_PATH && before.get(path) !== after.get(path),
  );
}

/** The files that were changed since the last sync, and whose change the incoming files lack. */
export function lostPaths(skill: Skill, incoming: Pick<Version, "files" | "fields">): string[] {
  const latest = latestVersion(skill);
  // It is the latest only because every version was rejected, so there is nothing to keep.
  if (isRejected(latest)) return [];
  const base = statesOf([
    ...(lastSynced(skill)?.files.filter((file) => !isOwnMetadata(file)) ?? []),
    ...(triggersBase(skill)?.files.filter(isOwnMetadata) ?? []),
  ]);
  // A calibration may have been built on a version that was rejected afterwards.
  const rejected = rejectedSyncs(skill).filter(({ number }) => number < latest.number);
  const fromTrees = [
    base,
    ...rejected.map(({ files }) => statesOf(files)),
    statesOf(incoming.files),
  ];
  const here = statesOf(filesToBuildOn(latest));
  return [...new Set([...base.keys(), ...here.keys()])]
    .filter((path) => fromTrees.every((tree) => tree.get(path) !== here.get(path)))
    .filter((path) => path !== OWN_METADATA_PATH || !hasMergedTriggers(skill, incoming.fields));
}

/** Whether the server changed only triggers in their file, and a pull would find nothing to add. */
function hasMergedTriggers(skill: Skill, incoming: VersionFields): boolean {
  const [base, latest] = [triggersBase(skill), latestVersion(skill)];
  if (!base) return false;
  const { changes, conflicts } = mergeTriggers(
    incoming.triggers,
    triggerHistory(skill, base, latest),
  );
  const keepsDefinition = [base.fields, incoming].some((one) =>
    hasSameDefinition(one, latest.fields),
  );
  return keepsDefinition && changes.length === 0 && conflicts.length === 0;
}

function statesOf(files: FileEntry[]): Map<string, string> {
  return new Map(files.map(({ path, digest, executable }) => [path, `${digest} ${executable}`]));
}

export function editedElsewhere(skill: Skill): Problem {
  const { name } = skill;
  const { number, author, cause, gated } = latestVersion(skill);
  const when = gated ? "Once it is released, " : "";
  const hint = cause === "calibration" ? ` ${when}\`skillplane pull\` brings its triggers.` : "";
  return new Problem(
    "stale",
    `"${name}" was edited elsewhere since its last sync: ${author} made ` +
      `${exactReference(name, number)} (${cause}). Bring that into the tree, or sync with --force.${hint}`,
    { name },
  );
}
