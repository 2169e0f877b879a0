// Which of a ZIP's files make up which skill. It follows the search of a folder, from names alone.

import { posix } from "node:path";
import { byFolder, type FolderOf, namesIn } from "../files/by-folder.ts";
import { withoutEnvironments } from "../files/environments.ts";
import { isJunk, isLeftOut } from "../files/paths.ts";
import { isSkillMd } from "../files/skill-file.ts";
import { compareText } from "../text.ts";
import { isCollection, isFixture, mayBeMember } from "./collections.ts";
import { isSearched } from "./found-skill.ts";
import type { ZipEntry } from "./zip-entry.ts";

/** Limits how deep collections may nest, since each level scans its files again. */
const COLLECTION_LEVELS = 4;

export interface LaidOutSkill {
  /** The skill's folder with a closing slash, or "" at the top of the archive. */
  prefix: string;
  /** By their paths within that folder. A fixture has none. */
  entries: ZipEntry[];
  isFixture: boolean;
  isCollection: boolean;
  /** For a skill that is the whole archive: the folders in it that look like skills. */
  nested: string[];
}

interface SkillFolder extends FolderOf<ZipEntry> {
  isCollection: boolean;
  nested: string[];
}

/** The skills among a ZIP's files, in the order that its unpacked tree would give. */
export function layOut(all: readonly ZipEntry[]): LaidOutSkill[] {
  const entries = withoutEnvironments(all.filter(({ path }) => !isJunk(path)));
  const wrapper = wrapperOf(entries);
  const walkOrder = ({ prefix }: SkillFolder): string => prefix.replaceAll("/", "\0");
  return byFolder(entries, skillFoldersIn(entries))
    .flatMap((folder) => splitCollection(folder, COLLECTION_LEVELS))
    .sort((a, b) => compareText(walkOrder(a), walkOrder(b)))
    .map(({ prefix, files, isCollection, nested }) => {
      const fixture = isFixture(wrapper.slice(0, -1), prefix.slice(wrapper.length, -1));
      const own = fixture ? [] : files.filter(({ path }) => !isLeftOut(path));
      return {
        prefix,
        entries: own.map(({ path, record }) => ({ path: path.slice(prefix.length), record })),
        isFixture: fixture,
        isCollection,
        nested: prefix === wrapper ? nested : [],
      };
    });
}

/** The one folder that holds everything, which is the folder that was packed. Or else "". */
function wrapperOf(entries: readonly ZipEntry[]): string {
  const first = entries[0]?.path ?? "";
  const prefix = first.slice(0, first.indexOf("/") + 1);
  return entries.every(({ path }) => path.startsWith(prefix)) ? prefix : "";
}

function skillFoldersIn(entries: readonly ZipEntry[]): string[] {
  return entries
    .filter(({ path }) => isSkillMd(posix.basename(path)) && isSearched(path))
    .map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1));
}

/** The skill, followed by its members if it is a collection. */
function splitCollection(skill: FolderOf<ZipEntry>, levels: number): SkillFolder[] {
  const within = (prefix: string): string => prefix.slice(skill.prefix.length, -1);
  const members = byFolder(
    skill.files,
    skillFoldersIn(skill.files).filter((prefix) => within(prefix) && mayBeMember(within(prefix))),
  );
  const nested = members.map(({ prefix }) => within(prefix));
  if (levels === 0 || !isCollection(namesIn(skill), nested)) {
    return [{ ...skill, isCollection: false, nested }];
  }

  const theirs = new Set(members.flatMap(({ files }) => files));
  const files = skill.files.filter((file) => !theirs.has(file));
  return [
    { prefix: skill.prefix, files, isCollection: true, nested: [] },
    ...members.flatMap((member) => splitCollection(member, levels - 1)),
  ];
}
