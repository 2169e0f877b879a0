import type { Dirent } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { isWithin } from "../files/is-within.ts";
import { isSkillMd } from "../files/skill-file.ts";
import type { IsIgnored } from "../git/ignored.ts";
import { ignoreMissing } from "../system-errors.ts";
import { compareText } from "../text.ts";
import {
  attempt,
  type FoundSkill,
  isSearched,
  nothingFound,
  refused,
  withPlugin,
} from "./found-skill.ts";
import { MAX_MANIFEST_BYTES, Plugins } from "./plugins.ts";
import { readSkillFolder } from "./skill-folder.ts";

/** Behind a symlink only the folder and its children are searched, which also rules out cycles. */
const LEVELS_BEHIND_LINK = 1;

interface Search {
  /** The real path of the imported tree. */
  root: string;
  /** Real paths of the skills found so far. */
  seen: Set<string>;
  isIgnored: IsIgnored;
  ignoredIn(root: string): IsIgnored;
}

export async function* searchTree(
  path: string,
  ignoredIn: Search["ignoredIn"],
): AsyncIterable<FoundSkill> {
  const root = await realpath(path);
  const search = { root, seen: new Set<string>(), isIgnored: ignoredIn(root), ignoredIn };
  const plugins = new Plugins((manifest) => readManifest(join(root, manifest)));
  let isEmpty = true;
  for await (const found of searchFolder(search, path, root, Infinity)) {
    isEmpty = false;
    const within = relative(path, found.source).replaceAll(sep, "/");
    yield await withPlugin({ ...found, path: within }, plugins);
  }
  if (isEmpty) yield nothingFound(path, " What Git ignores is read only if you name it.");
}

async function readManifest(path: string): Promise<Uint8Array | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MAX_MANIFEST_BYTES) return undefined;
  return readFile(path).catch(() => undefined);
}

async function* searchFolder(
  search: Search,
  source: string,
  real: string,
  levels: number,
): AsyncIterable<FoundSkill> {
  if (search.seen.has(real)) return;
  const origin = { source, folder: basename(real) };
  try {
    const children = await childrenOf(search, real);
    if (children.some((child) => isSkillMd(child.name) && !child.isDirectory())) {
      search.seen.add(real);
      yield await attempt(origin, () => readSkillFolder(real, search.root, search.isIgnored));
      return;
    }
    if (levels === 0) return;
    for (const child of children.sort((a, b) => compareText(a.name, b.name))) {
      if (!isSearched(child.name)) continue;
      const [childSource, childPath] = [join(source, child.name), join(real, child.name)];
      if (child.isDirectory()) yield* searchFolder(search, childSource, childPath, levels - 1);
      if (child.isSymbolicLink()) yield* followLink(search, childSource, childPath, levels - 1);
    }
  } catch (error) {
    yield refused(origin, error);
  }
}

async function childrenOf({ isIgnored }: Search, folder: string): Promise<Dirent[]> {
  const children: Dirent[] = [];
  for (const child of (await readdir(folder, { withFileTypes: true }).catch(ignoreMissing)) ?? []) {
    if (!(await isIgnored(join(folder, child.name), child.isDirectory()))) children.push(child);
  }
  return children;
}

async function* followLink(
  search: Search,
  source: string,
  link: string,
  levels: number,
): AsyncIterable<FoundSkill> {
  try {
    const target = await realpath(link).catch(ignoreMissing);
    // A link up and out of the tree would bring in the tree's neighbours.
    if (target === undefined || isWithin(target, search.root)) return;
    // A folder outside the tree is read as if the user had named it, even if Git ignores it.
    // Installers link to such folders.
    const inTarget = isWithin(search.root, target) ? undefined : search.ignoredIn(target);
    const isIgnored: IsIgnored = async (path, isFolder) =>
      (await inTarget?.(path, isFolder)) || search.isIgnored(path, isFolder);
    yield* searchFolder(
      { ...search, isIgnored },
      source,
      target,
      Math.min(levels, LEVELS_BEHIND_LINK),
    );
  } catch (error) {
    yield refused({ source, folder: undefined }, error);
  }
}
