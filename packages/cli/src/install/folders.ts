import { lstat, mkdir, readdir, readlink, realpath, rm, symlink } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { Problem } from "@skillplane/contracts";
import { findSkills, ignoreMissing, readFound } from "@skillplane/skill-format";

/** Codex and Cursor read this folder. */
export function skillFolder(root: string, name: string): string {
  return join(root, ".agents", "skills", name);
}

/** Claude Code reads only its own, so it gets a link. */
export function claudeLink(root: string, name: string): string {
  return join(root, ".claude", "skills", name);
}

export type Contents = "nothing" | "other files" | { digest: string };

export async function contentsOf(folder: string): Promise<Contents> {
  const stats = await lstat(folder).catch(ignoreMissing);
  if (!stats) return "nothing";
  if (!stats.isDirectory()) return "other files";
  const names = await readdir(folder);
  if (names.length === 0) return "nothing";
  // A digest passes over `.git`, which may hold work that is nowhere else.
  if (names.includes(".git")) return "other files";

  for await (const found of findSkills(folder)) {
    const skill = readFound(found);
    if (found.source === folder && !(skill instanceof Problem)) return { digest: skill.digest };
  }
  return "other files";
}

/** Whether something else than the way to the skill's folder stands where its link belongs. */
export async function isLinkTaken(link: string, folder: string): Promise<boolean> {
  const stats = await lstat(link).catch(ignoreMissing);
  if (!stats || (await leadsTo(link, folder))) return false;
  // A committed link leads nowhere until the folder is installed.
  if (!stats.isSymbolicLink()) return true;
  return resolve(dirname(link), await readlink(link)) !== resolve(folder);
}

export async function makeLink(link: string, folder: string): Promise<void> {
  if (await leadsTo(link, folder)) return;
  await rm(link, { recursive: true, force: true });
  await mkdir(dirname(link), { recursive: true });
  const way = relative(await realpath(dirname(link)), await realpath(folder));
  // Windows lets anyone make a junction. Elsewhere the type is ignored.
  await symlink(way, link, "junction");
}

/** Also true where `.claude/skills` as a whole is a link to `.agents/skills`. */
async function leadsTo(link: string, folder: string): Promise<boolean> {
  const [from, to] = await Promise.all(
    [link, folder].map((path) => realpath(path).catch(ignoreMissing)),
  );
  return from !== undefined && from === to;
}
