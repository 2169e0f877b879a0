import { isUtf8 } from "node:buffer";
import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { limits, Problem } from "@skillplane/contracts";
import { isEnvironment } from "../files/environments.ts";
import { isWithin } from "../files/is-within.ts";
import { isInGit, isLeftOut, nameNotUtf8 } from "../files/paths.ts";
import { SizeCounter } from "../files/sizes.ts";
import { isExecutable, type SkillFile, sortedByPath } from "../files/skill-file.ts";
import type { IsIgnored } from "../git/ignored.ts";
import { ignoreMissing } from "../system-errors.ts";
import { quote } from "../text.ts";

interface Listing {
  /** Real paths of the folders that a link may lead into. */
  bounds: string[];
  isIgnored: IsIgnored;
  /** Real paths of the skills of their own that lie in this one's folder. */
  members: ReadonlySet<string>;
  counter: SizeCounter;
  links: number;
  files: { path: string; real: string; executable: boolean }[];
}

/** Reads the skill at the real path `folder`, once its listing is known to be within the limits. */
export async function readSkillFolder(
  folder: string,
  root: string,
  isIgnored: IsIgnored,
  members: ReadonlySet<string>,
): Promise<SkillFile[]> {
  const listing: Listing = {
    bounds: [root, folder],
    isIgnored,
    members,
    counter: new SizeCounter(),
    links: 0,
    files: [],
  };
  await list(listing, folder, "", [folder]);
  const files: SkillFile[] = [];
  for (const { path, real, executable } of sortedByPath(listing.files)) {
    files.push({ path, bytes: await readFile(real), executable });
  }
  return files;
}

async function list(
  listing: Listing,
  folder: string,
  prefix: string,
  ancestors: string[],
): Promise<void> {
  if (listing.members.has(folder)) return;
  const entries = await readdir(folder, { encoding: "buffer", withFileTypes: true });
  if (isEnvironment(entries.map(({ name }) => name.toString()))) return;
  for (const entry of entries.sort((a, b) => Buffer.compare(a.name, b.name))) {
    const name = entry.name.toString();
    const path = prefix + name;
    if (isLeftOut(name)) continue;
    let real = join(folder, name);
    if (await listing.isIgnored(real, entry.isDirectory())) continue;
    if (!isUtf8(entry.name)) throw nameNotUtf8(path);
    let stats = await lstat(real);
    if (stats.isSymbolicLink()) {
      real = await resolveLink(listing, real, path, ancestors);
      stats = await lstat(real);
      const isIgnored = await listing.isIgnored(real, stats.isDirectory());
      if (isIgnored) throw badLink(path, "leads to what Git ignores");
    }
    if (stats.isDirectory()) {
      await list(listing, real, `${path}/`, [...ancestors, real]);
    } else if (stats.isFile()) {
      listing.counter.add(path, stats.size);
      listing.files.push({ path, real, executable: isExecutable(stats.mode) });
    } else {
      throw new Problem("unsafe_package", `${quote(path)} is a pipe, socket or device. Remove it.`);
    }
  }
}

async function resolveLink(
  listing: Listing,
  link: string,
  path: string,
  ancestors: string[],
): Promise<string> {
  // Links between empty folders can multiply without ever adding a file to the counter.
  listing.links += 1;
  if (listing.links > limits.filesPerSkill) {
    const message = `The skill has more than the limit of ${limits.filesPerSkill} symlinks. Remove some.`;
    throw new Problem("limit_exceeded", message);
  }
  const target = await realpath(link).catch(ignoreMissing);
  if (target === undefined) throw badLink(path, "leads nowhere");
  const bound = listing.bounds.find((folder) => isWithin(folder, target));
  if (bound === undefined) throw badLink(path, "leaves the imported folder");
  if (isInGit(relative(bound, target))) throw badLink(path, "leads into .git");
  if (ancestors.some((folder) => isWithin(target, folder))) {
    throw badLink(path, "leads to a folder that holds it");
  }
  return target;
}

function badLink(path: string, cause: string): Problem {
  return new Problem(
    "unsafe_package",
    `${quote(path)} is a symlink that ${cause}. Remove it, or put a copy in its place.`,
  );
}
