// The scenario files of a tree that are in no skill's folder, such as those in a repository's `evals/`.

import { readdir, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { Problem } from "@skillplane/contracts";
import { isSkillMd } from "../files/skill-file.ts";
import { isSearched } from "../find/found-skill.ts";
import { ignoredIn } from "../git/ignored.ts";
import { systemReason } from "../system-errors.ts";
import { compareText, quote } from "../text.ts";
import { isScenarioFile, isSupporting, isTestFolder } from "./scenario-files.ts";

export interface TreeFile {
  /** A folder above some skills, from the tree's root. Empty for the root itself. */
  folder: string;
  /** From that folder. */
  path: string;
}

interface Options {
  includeIgnored?: boolean | undefined;
  isWanted?: (path: string) => boolean;
}

/** Looks in these folders of the tree at `root` as in a skill's own. */
export async function findTreeFiles(
  root: string,
  folders: readonly string[],
  { includeIgnored, isWanted = (path) => isScenarioFile({ path }) }: Options = {},
): Promise<TreeFile[]> {
  if (folders.length === 0 || !(await stat(root)).isDirectory()) return [];
  const real = await realpath(root);
  const isIgnored = includeIgnored ? undefined : ignoredIn(real);

  async function pathsIn(folder: string, within: string): Promise<string[]> {
    const absolute = join(real, folder, within);
    const children = await readdir(absolute, { withFileTypes: true }).catch((error: unknown) => {
      throw new Problem("invalid_input", `Cannot read ${quote(absolute)}: ${systemReason(error)}.`);
    });
    // A skill there, even one that is only a fixture, keeps its files to itself.
    if (within !== "" && children.some(({ name }) => isSkillMd(name))) return [];
    const paths: string[][] = [];
    for (const child of children.sort((a, b) => compareText(a.name, b.name))) {
      const path = posix.join(within, child.name);
      const isTaken = child.isDirectory()
        ? isSearched(child.name) && (within !== "" || isTestFolder(child.name))
        : child.isFile() && isWanted(path) && !isSupporting(path);
      if (!isTaken || (await isIgnored?.(join(absolute, child.name), child.isDirectory())))
        continue;
      paths.push(child.isDirectory() ? await pathsIn(folder, path) : [path]);
    }
    return paths.flat();
  }

  const found = new Map<string, TreeFile>();
  for (const folder of folders) {
    for (const path of await pathsIn(folder, "")) {
      found.set(posix.join(folder, path), { folder, path });
    }
  }
  return [...found.values()];
}

/** `a/b/c` gives the root, `a` and `a/b`. */
export function foldersAbove(place: string): string[] {
  const names = place.split("/").filter(Boolean);
  return names.map((_, index) => names.slice(0, index).join("/"));
}
