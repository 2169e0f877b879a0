// What has been changed in a synced skill outside its source, and whether a sync would lose that.

import {
  filesToBuildOn,
  isRejected,
  latestVersion,
  type Skill,
  type Version,
} from "@skillplane/catalogue";
import { exactReference, type FileEntry, Problem } from "@skillplane/contracts";
import { OWN_METADATA_PATH } from "@skillplane/skill-format";

export function isOwnMetadata({ path }: FileEntry): boolean {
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

/** The files that were changed since the last sync, and whose change the incoming files lack. */
export function lostPaths(skill: Skill, incoming: FileEntry[]): string[] {
  const latest = latestVersion(skill);
  // It is the latest only because every version was rejected, so there is nothing to keep.
  if (isRejected(latest)) return [];
  const base = statesOf(lastSynced(skill)?.files ?? []);
  // A calibration may have been built on a version that was rejected afterwards.
  const rejected = rejectedSyncs(skill).filter(({ number }) => number < latest.number);
  const fromTrees = [base, ...rejected.map(({ files }) => statesOf(files)), statesOf(incoming)];
  const here = statesOf(filesToBuildOn(latest));
  return [...new Set([...base.keys(), ...here.keys()])].filter((path) =>
    fromTrees.every((tree) => tree.get(path) !== here.get(path)),
  );
}

function statesOf(files: FileEntry[]): Map<string, string> {
  return new Map(files.map(({ path, digest, executable }) => [path, `${digest} ${executable}`]));
}

export function editedElsewhere(skill: Skill): Problem {
  const { name } = skill;
  const { number, author, cause } = latestVersion(skill);
  return new Problem(
    "stale",
    `"${name}" was edited elsewhere since its last sync: ${author} made ` +
      `${exactReference(name, number)} (${cause}). Bring that into the tree, or sync with --force.`,
    { name },
  );
}
