import { lstat, readdir } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import type { Client, SkillInfo } from "@skillplane/client";
import { type FileEntry, isOutage, Problem } from "@skillplane/contracts";
import {
  findSkills,
  holdsFile,
  ignoreMissing,
  obstacleTo,
  type ParsedSkill,
  readFound,
  SKILL_MD,
} from "@skillplane/skill-format";
import { entriesToInstall } from "./installed-files.ts";
import type { LockedSkill } from "./lock-file.ts";

/** What installing a version would do to its folder. A person's other files have no part in it. */
export interface Inspection {
  status: "installed" | "updated" | "unchanged";
  /** What an earlier install wrote, and this version lacks. */
  obsolete: string[];
  /** What a person edited or made where the version has a file. */
  inTheWay: string[];
  /** What a person deleted, and the install would bring back. */
  deleted: string[];
}

/** The files of `skill` must be those that an install of it writes. */
export async function inspect(
  client: Client,
  folder: string,
  skill: SkillInfo,
  locked: LockedSkill | undefined,
): Promise<Inspection> {
  const stats = await lstat(folder).catch(ignoreMissing);
  if (!stats?.isDirectory()) {
    const status = stats ? "updated" : "installed";
    return { status, obsolete: [], inTheWay: stats ? ["."] : [], deleted: [] };
  }

  const isInstalled = (await obstacleTo(folder, SKILL_MD)) !== undefined;
  const before = isInstalled ? await installedFiles(client, folder, skill, locked) : [];
  const ours = await pathsHeld(folder, before);
  const inPlace = await pathsHeld(folder, skill.files);
  const wanted = skill.files.map(({ path }) => path);
  const obsolete = ours.filter((path) => !wanted.includes(path));

  const inTheWay = new Set<string>();
  const deleted: string[] = [];
  for (const path of wanted.filter((each) => !inPlace.includes(each))) {
    const obstacle = await obstacleTo(folder, path);
    if (obstacle === undefined) {
      if (before.some((entry) => entry.path === path)) deleted.push(path);
    } else if (!(await isAllOurs(folder, obstacle, ours))) {
      inTheWay.add(obstacle);
    }
  }

  const changes = inPlace.length < wanted.length || obsolete.length > 0;
  const change = isInstalled ? "updated" : "installed";
  return { status: changes ? change : "unchanged", obsolete, inTheWay: [...inTheWay], deleted };
}

/** The files of the version that was installed. After a pull, that need not be the locked one. */
async function installedFiles(
  client: Client,
  folder: string,
  skill: SkillInfo,
  locked: LockedSkill | undefined,
): Promise<FileEntry[]> {
  const lockedDigest = locked?.digest;
  const { name, latest, version } = skill;
  async function filesOf(selector: string | number): Promise<FileEntry[]> {
    if (selector === `sha256:${version.digest}`) return skill.files;
    try {
      return await entriesToInstall(client, await client.getSkill({ ref: `${name}@${selector}` }));
    } catch (error) {
      if (error instanceof Problem && !isOutage(error)) return [];
      throw error;
    }
  }

  const here = await skillIn(folder);
  const digest = here && `sha256:${here.digest}`;
  // The folder matches the lock file, so it needs no server, which may have purged it.
  if (here && digest === (locked?.installedDigest ?? lockedDigest)) return here.entries;

  const newestFirst = Array.from({ length: latest }, (_, index) => latest - index);
  for (const selector of [digest, lockedDigest, ...newestFirst]) {
    const files = selector === undefined ? [] : await filesOf(selector);
    if (files.length > 0 && (await pathsHeld(folder, files)).length === files.length) return files;
  }
  return lockedDigest === undefined ? [] : filesOf(lockedDigest);
}

async function skillIn(folder: string): Promise<ParsedSkill | undefined> {
  for await (const found of findSkills(folder, { includeIgnored: true })) {
    const skill = readFound(found);
    if (!(skill instanceof Problem)) return skill;
  }
  return undefined;
}

async function pathsHeld(folder: string, entries: FileEntry[]): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of entries) if (await holdsFile(folder, entry)) paths.push(entry.path);
  return paths;
}

/** Whether this is a file that an install wrote, or a folder that holds nothing else. */
async function isAllOurs(folder: string, path: string, ours: string[]): Promise<boolean> {
  if (!(await lstat(join(folder, path))).isDirectory()) return ours.includes(path);
  const inside = await readdir(join(folder, path), { recursive: true });
  return inside
    .map((each) => posix.join(path, each.replaceAll(sep, "/")))
    .every((each) => ours.some((own) => own === each || own.startsWith(`${each}/`)));
}
