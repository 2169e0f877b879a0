// Whether a tree holds anything that the server lacks.

import { isDeepStrictEqual } from "node:util";
import {
  isRejected,
  isReleased,
  latestVersion,
  type Skill,
  type Version,
} from "@skillplane/catalogue";
import type { FileEntry, SkillEvent } from "@skillplane/contracts";
import { digestOf, isSameTriggers, isScenarioFile } from "@skillplane/skill-format";
import type { VersionDraft } from "../skills/rules.ts";
import {
  hasSameDefinition,
  inheritsTriggers,
  isOwnMetadata,
  lastSynced,
  lastTriggersInTree,
  triggersBase,
} from "./edits.ts";

/** How a tree's files differ from those of its last sync, which takes their bytes to tell. */
export interface Pulled {
  /** Its scenario files differ only in rows that were changed on the server first. */
  onlyKnownScenarios?: boolean;
  /** Its `agents/skillplane.yaml` differs only in the triggers. */
  onlyTriggers?: boolean;
}

/** A skill as its source's tree has it. */
export interface Tree {
  draft: VersionDraft;
  /** The draft's files, without any that it inherited. */
  treeFiles: FileEntry[];
  pulled?: Pulled;
}

/**
 * The events to append in place of a version, if the tree is as it was last synced apart from what
 * it has pulled, and the skill has at most been calibrated since. Otherwise undefined.
 */
export function ifNothingNew(skill: Skill, tree: Tree, force: boolean): SkillEvent[] | undefined {
  const { draft, treeFiles, pulled } = tree;
  const synced = lastSynced(skill);
  if (!synced || !isDeepStrictEqual(synced.naming, draft.naming)) return undefined;
  const isCompared = pulled?.onlyKnownScenarios ? isNeverPulled : isNotOwnMetadata;
  if (!hasSameFiles(synced.files, treeFiles, isCompared)) return undefined;

  const hasOwnTriggers = treeFiles.some(isOwnMetadata);
  const matched = hasOwnTriggers ? versionWithTriggersOf(skill, synced, tree) : synced;
  if (!matched) return undefined;

  const keepsSyncedFiles = ({ files }: Version): boolean =>
    hasSameFiles(synced.files, files, isNotOwnMetadata);
  const latest = latestVersion(skill);
  const matchesLatest =
    keepsSyncedFiles(latest) &&
    (matched === latest || hasSameFiles(latest.files, draft.files, isOwnMetadata));
  const isOnlyCalibrated = skill.versions
    .slice(keepsSyncedFiles(matched) ? matched.number : synced.number)
    .every((version) => version.cause === "calibration" || version.purged || isRejected(version));
  if (!matchesLatest && (force || !isOnlyCalibrated)) return undefined;

  const { number } = matched;
  const hasCaughtUp = hasOwnTriggers && number > (lastTriggersInTree(skill)?.number ?? 0);
  return hasCaughtUp ? [{ type: "SkillTriggersPulled", data: { name: skill.name, number } }] : [];
}

/** The newest version with the tree's triggers, from the last sync or pull on. Older ones are reverts. */
function versionWithTriggersOf(skill: Skill, synced: Version, tree: Tree): Version | undefined {
  const { draft, treeFiles, pulled } = tree;
  const hasTreesFile = ({ files }: Version): boolean =>
    hasSameFiles(files, treeFiles, isOwnMetadata);
  const base = triggersBase(skill) ?? synced;
  const isPullable = (version: Version): boolean =>
    version === synced ? inheritsTriggers(synced) : isReleased(version);
  // A pull keeps the tree's comments and layout, so its bytes need not be those of any version.
  const differsOnlyInTriggers = pulled?.onlyTriggers || hasTreesFile(synced);

  const pulledFrom = skill.versions
    .slice(base.number - 1)
    .filter(isPullable)
    .findLast(
      (version) =>
        hasTreesFile(version) ||
        (differsOnlyInTriggers && hasSameMetadata(version.fields, draft.fields)),
    );
  return pulledFrom ?? (base === synced && hasTreesFile(synced) ? synced : undefined);
}

function hasSameMetadata(one: Version["fields"], other: Version["fields"]): boolean {
  return isSameTriggers(one.triggers, other.triggers) && hasSameDefinition(one, other);
}

export function hasSameFiles(
  one: FileEntry[],
  other: FileEntry[],
  isCompared: (file: FileEntry) => boolean,
): boolean {
  return digestOf(one.filter(isCompared)) === digestOf(other.filter(isCompared));
}

/** Whether it is a file that no pull writes. */
export function isNeverPulled(file: FileEntry): boolean {
  return isNotOwnMetadata(file) && !isScenarioFile(file);
}

function isNotOwnMetadata(file: FileEntry): boolean {
  return !isOwnMetadata(file);
}
