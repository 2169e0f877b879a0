import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import type { FileEntry } from "@skillplane/contracts";
import { entryOf } from "../files/digest.ts";
import { isEnvironment } from "../files/environments.ts";
import { isInGit, isJunk } from "../files/paths.ts";
import { isExecutable } from "../files/skill-file.ts";
import { ignoredIn } from "../git/ignored.ts";
import { ignoreMissing } from "../system-errors.ts";

/** Whether the folder holds this very file. A link does not count, wherever it leads. */
export async function holdsFile(directory: string, entry: FileEntry): Promise<boolean> {
  const { path, size, executable, digest } = entry;
  if ((await obstacleTo(directory, path)) !== path) return false;
  const stats = await lstat(join(directory, path));
  // Windows has no exec bit to compare.
  const hasSameMode = process.platform === "win32" || isExecutable(stats.mode) === executable;
  if (!stats.isFile() || !hasSameMode || stats.size !== size) return false;
  const bytes = await readFile(join(directory, path));
  return entryOf({ path, bytes, executable }).digest === digest;
}

/** What is at this path, or else a file or link where one of its folders belongs. */
export async function obstacleTo(directory: string, path: string): Promise<string | undefined> {
  let reached = "";
  for (const name of path.split("/")) {
    reached += reached ? `/${name}` : name;
    const stats = await lstat(join(directory, reached)).catch(ignoreMissing);
    if (!stats) return undefined;
    if (!stats.isDirectory()) break;
  }
  return reached;
}

/**
 * The folder's files and links, without by-products such as `__pycache__` and virtual environments.
 * A `.git` is one path.
 */
export async function pathsIn(directory: string, prefix = ""): Promise<string[]> {
  const paths: string[] = [];
  const children = await readdir(join(directory, prefix), { withFileTypes: true });
  if (prefix !== "" && isEnvironment(children.map(({ name }) => name))) return [];
  for (const child of children) {
    if (isJunk(child.name)) continue;
    const path = prefix + child.name;
    const isEntered = child.isDirectory() && !isInGit(child.name);
    for (const found of isEntered ? await pathsIn(directory, `${path}/`) : [path]) {
      paths.push(found);
    }
  }
  return paths;
}

/** Those of a folder's files that Git does not ignore. */
export async function withoutIgnored(directory: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const root = await realpath(directory);
  const isIgnored = ignoredIn(root);
  const read: string[] = [];
  for (const path of paths) if (!(await isIgnored(join(root, path), false))) read.push(path);
  return read;
}

export async function holdsAll(directory: string, entries: FileEntry[]): Promise<boolean> {
  for (const entry of entries) if (!(await holdsFile(directory, entry))) return false;
  return true;
}
