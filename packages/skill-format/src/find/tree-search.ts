import type { Dirent } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { isEnvironment } from "../files/environments.ts";
import { isWithin } from "../files/is-within.ts";
import { isSkillMd } from "../files/skill-file.ts";
import type { IsIgnored } from "../git/ignored.ts";
import { ignoreMissing } from "../system-errors.ts";
import { compareText } from "../text.ts";
import { isCollection, isFixture, mayBeMember } from "./collections.ts";
import {
  attempt,
  type FoundSkill,
  isSearched,
  nothingFound,
  refused,
  type SearchOptions,
  withPlugin,
} from "./found-skill.ts";
import { MAX_MANIFEST_BYTES, Plugins } from "./plugins.ts";
import { withoutRepeatedTops } from "./repeated-tops.ts";
import { readSkillFolder } from "./skill-folder.ts";

/** Behind a symlink only the folder and its children are searched, which also rules out cycles. */
const LEVELS_BEHIND_LINK = 1;

interface Search extends SearchOptions {
  /** The imported tree, as the user named it. */
  source: string;
  /** The real path of the imported tree. */
  root: string;
  /** Real paths of the skills found so far. */
  seen: Set<string>;
  isIgnored: IsIgnored;
  ignoredIn(root: string): IsIgnored;
}

interface Listing {
  /** Also those that Git ignores. */
  names: string[];
  /** In path order. */
  children: Dirent[];
  isSkill: boolean;
}

export async function* searchTree(
  path: string,
  ignoredIn: Search["ignoredIn"],
  options: SearchOptions = {},
): AsyncIterable<FoundSkill> {
  const root = await realpath(path);
  const isIgnored = ignoredIn(root);
  const search = { ...options, source: path, root, seen: new Set<string>(), isIgnored, ignoredIn };
  const plugins = new Plugins((manifest) => readManifest(join(root, manifest)));
  async function* withPaths(): AsyncIterable<FoundSkill> {
    for await (const found of searchFolder(search, path, root, Infinity)) {
      yield { ...found, path: pathIn(search, found.source) };
    }
  }

  let isEmpty = true;
  for await (const found of withoutRepeatedTops(withPaths(), options.onSkipped)) {
    isEmpty = false;
    yield await withPlugin(found, plugins);
  }
  if (isEmpty) {
    yield nothingFound(path, " Test fixtures and what Git ignores are read only if you name them.");
  }
}

function pathIn(search: Search, source: string): string {
  return relative(search.source, source).replaceAll(sep, "/");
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
    const listing = await listingOf(search, real);
    if (listing.isSkill) {
      yield* readSkillAndMembers(search, source, real, listing);
      return;
    }
    if (levels === 0 || (real !== search.root && isEnvironment(listing.names))) return;
    for (const child of listing.children) {
      if (!isSearched(child.name)) continue;
      const [childSource, childPath] = [join(source, child.name), join(real, child.name)];
      if (child.isDirectory()) yield* searchFolder(search, childSource, childPath, levels - 1);
      if (child.isSymbolicLink()) yield* followLink(search, childSource, childPath, levels - 1);
    }
  } catch (error) {
    yield refused(origin, error);
  }
}

async function* readSkillAndMembers(
  search: Search,
  source: string,
  real: string,
  listing: Listing,
): AsyncIterable<FoundSkill> {
  const path = pathIn(search, source);
  if (isFixture(basename(search.root), path) && !search.isKnownSkill?.(source)) {
    search.onSkipped?.({ reason: "fixture", source, path });
    return;
  }
  search.seen.add(real);
  const nested = await skillsBelow(search, real, listing);
  const members = isCollection(listing.names, nested) ? nested : [];
  if (real === search.root && members.length === 0) {
    for (const path of nested) {
      search.onSkipped?.({ reason: "nested", source: join(source, path), path });
    }
  }
  const apart = new Set(members.map((member) => join(real, member)));
  yield await attempt({ source, folder: basename(real), isCollection: apart.size > 0 }, () =>
    readSkillFolder(real, search.root, search.isIgnored, apart),
  );
  for (const member of members) {
    yield* searchFolder(search, join(source, member), join(real, member), 0);
  }
}

/** The outermost folders with a `SKILL.md` that lie in a skill, and are not its own material. */
async function skillsBelow(
  search: Search,
  skill: string,
  { children }: Listing,
  prefix = "",
): Promise<string[]> {
  const found: string[][] = [];
  for (const child of children) {
    const path = prefix + child.name;
    if (!child.isDirectory() || !isSearched(child.name) || !mayBeMember(path)) continue;
    const listing = await listingOf(search, join(skill, path));
    if (isEnvironment(listing.names)) continue;
    found.push(listing.isSkill ? [path] : await skillsBelow(search, skill, listing, `${path}/`));
  }
  return found.flat();
}

async function listingOf({ isIgnored }: Search, folder: string): Promise<Listing> {
  const all = (await readdir(folder, { withFileTypes: true }).catch(ignoreMissing)) ?? [];
  const children: Dirent[] = [];
  for (const child of all.sort((a, b) => compareText(a.name, b.name))) {
    if (!(await isIgnored(join(folder, child.name), child.isDirectory()))) children.push(child);
  }
  const isSkill = children.some((child) => isSkillMd(child.name) && !child.isDirectory());
  return { names: all.map(({ name }) => name), children, isSkill };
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
