import {
  lstat,
  mkdir,
  mkdtemp,
  readdir,
  rename,
  rm,
  rmdir,
  unlink,
  writeFile,
} from "node:fs/promises";
import { dirname, join, posix, resolve } from "node:path";
import { isProblem, Problem } from "@skillplane/contracts";
import { entryOf } from "../files/digest.ts";
import { checkPaths, isInGit } from "../files/paths.ts";
import { modeOf, type SkillFile } from "../files/skill-file.ts";
import { ignoreMissing, systemReason } from "../system-errors.ts";
import { quote } from "../text.ts";
import { holdsAll, holdsFile, obstacleTo, pathsIn, withoutIgnored } from "./on-disk.ts";

/**
 * Makes `directory` hold exactly these files. Only `overwrite` replaces any others, and it too
 * keeps what no import reads: `.git`, `node_modules` and the like, and what Git ignores.
 */
export function writeFolder(
  directory: string,
  files: SkillFile[],
  options: { overwrite?: boolean } = {},
): Promise<void> {
  return orRefusal(directory, async () => {
    const stats = await lstat(directory).catch(ignoreMissing);
    const paths = stats?.isDirectory() ? await pathsIn(directory) : [];
    const present = paths.filter((path) => !isInGit(path));
    const wanted = new Set(files.map(({ path }) => path));
    const unwanted = present.filter((path) => !wanted.has(path));
    const obsolete = await withoutIgnored(directory, unwanted);
    const isFree = !stats || (stats.isDirectory() && present.length === 0);
    if (isFree || options.overwrite) return updateFolder(directory, files, obsolete);
    const hasNoOthers = stats.isDirectory() && obsolete.length === 0;
    if (hasNoOthers && (await holdsAll(directory, files.map(entryOf)))) return;
    const message = `${quote(directory)} already exists and differs from the skill. Choose another place, or overwrite it.`;
    throw new Problem("invalid_input", message);
  });
}

/**
 * Writes these files and removes the obsolete ones, and leaves all else in the folder alone.
 * A file or link in their way is replaced, never written through. A folder with contents is not.
 */
export function updateFolder(
  directory: string,
  files: SkillFile[],
  obsolete: readonly string[],
): Promise<void> {
  return orRefusal(directory, async () => {
    checkPaths(files.map(({ path }) => path));
    const target = resolve(directory);
    await mkdir(dirname(target), { recursive: true });
    // Everything is written aside first, so that a full disk leaves the folder as it was.
    const scratch = await mkdtemp(join(dirname(target), ".skillplane-"));
    try {
      const staged = join(scratch, "files");
      await stage(staged, files);
      if ((await lstat(target).catch(ignoreMissing))?.isDirectory()) {
        await moveInto(target, staged, files, obsolete);
      } else {
        // Not `rm`, which would delete a folder that another process has put there meanwhile.
        await unlink(target).catch(ignoreMissing);
        await rename(staged, target);
      }
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}

/**
 * Removes these files, and then the folder too if only by-products such as `__pycache__` are left.
 * Returns the other files that are left.
 */
export function removeFromFolder(directory: string, paths: readonly string[]): Promise<string[]> {
  return orRefusal(directory, async () => {
    if (!(await lstat(directory).catch(ignoreMissing))?.isDirectory()) return [];
    for (const path of paths) await remove(directory, path);
    const kept = await pathsIn(directory);
    if (kept.length === 0) await rm(directory, { recursive: true });
    return kept;
  });
}

async function stage(staged: string, files: SkillFile[]): Promise<void> {
  await mkdir(staged);
  for (const file of files) {
    const path = join(staged, file.path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, file.bytes, { mode: modeOf(file), flag: "wx" });
  }
}

async function moveInto(
  target: string,
  staged: string,
  files: SkillFile[],
  obsolete: readonly string[],
): Promise<void> {
  for (const path of obsolete) await remove(target, path);
  for (const file of files) {
    if (await holdsFile(target, entryOf(file))) continue;
    const path = join(target, file.path);
    const obstacle = await obstacleTo(target, file.path);
    if (obstacle !== undefined && obstacle !== file.path) await rm(join(target, obstacle));
    if ((await lstat(path).catch(ignoreMissing))?.isDirectory()) await rmdir(path);
    await mkdir(dirname(path), { recursive: true });
    await rename(join(staged, file.path), path);
  }
}

/** Also removes the folders that this leaves empty. */
async function remove(target: string, path: string): Promise<void> {
  await rm(join(target, path), { force: true });
  for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
    const names = await readdir(join(target, folder)).catch(ignoreMissing);
    if (names?.length !== 0) return;
    await rmdir(join(target, folder));
  }
}

async function orRefusal<Result>(directory: string, write: () => Promise<Result>): Promise<Result> {
  try {
    return await write();
  } catch (error) {
    if (isProblem(error)) throw error;
    const path = (error as NodeJS.ErrnoException).path ?? directory;
    const message = `Cannot write ${quote(directory)}: ${systemReason(error)}, at ${quote(path)}. Mend that, or choose another place.`;
    throw new Problem("invalid_input", message);
  }
}
