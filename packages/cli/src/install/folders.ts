import {
  lstat,
  mkdir,
  mkdtemp,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  symlink,
} from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { checkoutDigest, ignoreMissing, readCheckout } from "@skillplane/skill-format";
import { claudeFolder } from "../coding-agents/claude-folder.ts";

const MAX_TARGET_BYTES = 4096;
const LEADING_PARENTS = /^(\.\.[\\/])+/;

/** Codex, Cursor and Gemini CLI read this folder. */
export function skillFolder(root: string, name: string): string {
  return join(root, ".agents", "skills", name);
}

/** Claude Code reads only its own, so it gets a link. */
export function claudeLink(root: string, name: string): string {
  return join(claudeFolder(root), "skills", name);
}

/** Whether the link's path is taken by anything other than the link, or a checkout of it. */
export async function isLinkTaken(link: string, folder: string): Promise<boolean> {
  const stats = await lstat(link).catch(ignoreMissing);
  if (!stats) return false;
  // Where the skill's folder is itself a link to this path, the only copy of the files is here.
  if (await leadsTo(link, folder)) return stats.isDirectory() && (await isSymlink(folder));
  return !(stats.isDirectory() ? await isCopyOf(link, folder) : await namesTarget(link, folder));
}

/** The link's path must not be taken. */
export async function makeLink(link: string, folder: string): Promise<void> {
  if (await leadsTo(link, folder)) return;
  // `.claude/skills` as a whole may be a link that was checked out as a file.
  if (await namesTarget(dirname(link), dirname(folder))) {
    return makeLink(dirname(link), dirname(folder));
  }
  await rm(link, { force: true, recursive: true });
  await mkdir(dirname(link), { recursive: true });
  const way = relative(await realpath(dirname(link)), await realpath(folder));
  // Windows lets anyone make a junction. Elsewhere the type is ignored.
  await symlink(way, link, "junction");
}

/** Whatever else is at the link's path stays. */
export async function removeLink(link: string, folder: string): Promise<void> {
  const stats = await lstat(link).catch(ignoreMissing);
  if (!stats || (await isLinkTaken(link, folder))) return;
  // Where one `skills` folder is a link to the other, both paths are the skill's folder itself.
  if (await leadsTo(dirname(link), dirname(folder))) return;
  await rm(link, { recursive: true });
}

/** Moves a person's files to a new folder where no agent looks for skills, and returns that folder. */
export async function setAside(root: string, paths: string[]): Promise<string> {
  await mkdir(join(root, ".agents"), { recursive: true });
  const aside = await mkdtemp(join(root, ".agents", "replaced-"));
  for (const path of paths) {
    // Claude Code's folder may lie outside the root.
    const moved = join(aside, relative(root, path).replace(LEADING_PARENTS, ""));
    await mkdir(dirname(moved), { recursive: true });
    await rename(path, moved);
  }
  return aside;
}

async function isSymlink(path: string): Promise<boolean> {
  return (await lstat(path)).isSymbolicLink();
}

/** Also true where `.claude/skills` as a whole is a link to `.agents/skills`. */
async function leadsTo(link: string, folder: string): Promise<boolean> {
  const [from, to] = await Promise.all(
    [link, folder].map((path) => realpath(path).catch(ignoreMissing)),
  );
  return from !== undefined && from === to;
}

/**
 * Whether the link's target is `folder`, which may not exist yet. Where Git makes no symlinks, it
 * checks a link out as a file that holds the target, and that counts too.
 */
async function namesTarget(link: string, folder: string): Promise<boolean> {
  const stats = await lstat(link).catch(ignoreMissing);
  const isStandIn = stats?.isFile() && stats.size <= MAX_TARGET_BYTES;
  if (!isStandIn && !stats?.isSymbolicLink()) return false;
  const target = isStandIn ? await readFile(link, "utf8") : await readlink(link);
  return resolve(dirname(link), target.trim()) === resolve(folder);
}

/** Git for Windows commits a junction as a folder of files, and a ZIP may hold a link so too. */
async function isCopyOf(copy: string, folder: string): Promise<boolean> {
  const [copied, original] = await Promise.all([copy, folder].map(readCheckout));
  return Boolean(copied && original && checkoutDigest(copied) === checkoutDigest(original));
}
