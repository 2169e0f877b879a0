// Takes one skill out of a project: first the checks, and then the deleting.

import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@skillplane/contracts";
import { ignoreMissing, obstacleTo, removeFromFolder } from "@skillplane/skill-format";
import { remark } from "../terminal/output.ts";
import { installedFilesIn, lockedFilesIn, pathsHeld } from "./earlier-install.ts";
import { claudeLink, removeLink, setAside, skillFolder } from "./folders.ts";
import type { Project } from "./project.ts";
import type { Registry } from "./registry.ts";
import { describeLocked, type SkillReport } from "./report.ts";

export interface Removal {
  name: string;
  /** What an install wrote, and nobody has changed. */
  ours: string[];
  /** What `--force` moves aside. */
  edited: string[];
}

/** The server is asked only about a folder that differs from the lock file. */
export async function planRemoval(
  registry: Registry,
  { root, lock }: Project,
  name: string,
  force = false,
): Promise<Removal | Problem> {
  const folder = skillFolder(root, name);
  const stats = await lstat(folder).catch(ignoreMissing);
  if (!stats) return { name, ours: [], edited: [] };
  const intact = await lockedFilesIn(folder, lock.get(name));
  if (intact) return { name, ours: intact.map(({ path }) => path), edited: [] };

  const installed = stats.isDirectory()
    ? await installedFilesIn(registry, folder, name, lock.get(name)).catch(asRefusal)
    : [];
  if (installed instanceof Problem || installed.length === 0) {
    if (force) return { name, ours: [], edited: ["."] };
    const why = installed instanceof Problem ? ` ${installed.message}` : "";
    const detail = `${folder} differs from the lock file, and there is no version to compare it with.${why} --force moves it aside.`;
    return new Problem("invalid_input", detail);
  }

  const ours = await pathsHeld(folder, installed);
  const edited: string[] = [];
  for (const { path } of installed) {
    if (!ours.has(path) && (await obstacleTo(folder, path)) === path) edited.push(path);
  }
  if (force || edited.length === 0) return { name, ours: [...ours], edited };
  const detail = `${folder} has local edits: ${edited.join(", ")}. Import them, or move them aside with --force.`;
  return new Problem("invalid_input", detail);
}

export async function applyRemoval(
  project: Project,
  { name, ours, edited }: Removal,
): Promise<SkillReport> {
  const { root } = project;
  const folder = skillFolder(root, name);
  await removeLink(claudeLink(root, name), folder);
  if (edited.length > 0) {
    const paths = edited.map((path) => join(folder, path));
    remark(`Moved your files of ${name} to ${await setAside(root, paths)}`);
  }
  const kept = await removeFromFolder(folder, ours);
  if (kept.length > 0) remark(`${folder} stays, for files of your own such as ${kept[0]}.`);
  return { ...describeLocked(project, name), status: "removed", neededBy: [], kept };
}

function asRefusal(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}
