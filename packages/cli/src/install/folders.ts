import { lstat, mkdir, mkdtemp, readlink, realpath, rename, rm, symlink } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { ignoreMissing } from "@skillplane/skill-format";

/** Codex and Cursor read this folder. */
export function skillFolder(root: string, name: string): string {
  return join(root, ".agents", "skills", name);
}

/** Claude Code reads only its own, so it gets a link. */
export function claudeLink(root: string, name: string): string {
  return join(root, ".claude", "skills", name);
}

/** Whether the link's path is taken by anything other than a link to the skill's folder. */
export async function isLinkTaken(link: string, folder: string): Promise<boolean> {
  const stats = await lstat(link).catch(ignoreMissing);
  if (!stats || (await leadsTo(link, folder))) return false;
  // A committed link leads nowhere until the folder is installed.
  if (!stats.isSymbolicLink()) return true;
  return resolve(dirname(link), await readlink(link)) !== resolve(folder);
}

export async function makeLink(link: string, folder: string): Promise<void> {
  if (await leadsTo(link, folder)) return;
  await rm(link, { force: true });
  await mkdir(dirname(link), { recursive: true });
  const way = relative(await realpath(dirname(link)), await realpath(folder));
  // Windows lets anyone make a junction. Elsewhere the type is ignored.
  await symlink(way, link, "junction");
}

/** Moves a person's files to a new folder where no agent looks for skills, and returns that folder. */
export async function setAside(root: string, paths: string[]): Promise<string> {
  await mkdir(join(root, ".agents"), { recursive: true });
  const aside = await mkdtemp(join(root, ".agents", "replaced-"));
  for (const path of paths) {
    const moved = join(aside, relative(root, path));
    await mkdir(dirname(moved), { recursive: true });
    await rename(path, moved);
  }
  return aside;
}

/** Also true where `.claude/skills` as a whole is a link to `.agents/skills`. */
async function leadsTo(link: string, folder: string): Promise<boolean> {
  const [from, to] = await Promise.all(
    [link, folder].map((path) => realpath(path).catch(ignoreMissing)),
  );
  return from !== undefined && from === to;
}
