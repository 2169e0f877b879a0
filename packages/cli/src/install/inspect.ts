import { lstat, readdir } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import { ignoreMissing, obstacleTo, SKILL_MD, type SkillFile } from "@skillplane/skill-format";
import { pathsHeld } from "./earlier-install.ts";

/** What installing a version would do to its folder. A person's other files have no part in it. */
export interface Inspection {
  status: "installed" | "updated" | "unchanged";
  /** What an earlier install wrote, and this version lacks. */
  obsolete: string[];
  /** What a person edited or made where the version has a file. */
  inTheWay: string[];
  /** What a person deleted, and the install would bring back. */
  deleted: string[];
}

/** `earlierFiles` gives the previous install's files. It is called only if a skill is there. */
export async function inspect(
  folder: string,
  files: SkillFile[],
  earlierFiles: () => Promise<SkillFile[]>,
): Promise<Inspection> {
  const stats = await lstat(folder).catch(ignoreMissing);
  if (!stats?.isDirectory()) {
    const status = stats ? "updated" : "installed";
    return { status, obsolete: [], inTheWay: stats ? ["."] : [], deleted: [] };
  }

  const isInstalled = (await obstacleTo(folder, SKILL_MD)) !== undefined;
  const before = isInstalled ? await earlierFiles() : [];
  const ours = [...(await pathsHeld(folder, before))];
  const inPlace = await pathsHeld(folder, files);
  const wanted = files.map(({ path }) => path);
  const obsolete = ours.filter((path) => !wanted.includes(path));

  const inTheWay = new Set<string>();
  const deleted: string[] = [];
  for (const path of wanted.filter((each) => !inPlace.has(each))) {
    const obstacle = await obstacleTo(folder, path);
    if (obstacle === undefined) {
      if (before.some((entry) => entry.path === path)) deleted.push(path);
    } else if (!(await isAllOurs(folder, obstacle, ours))) {
      inTheWay.add(obstacle);
    }
  }

  const changes = inPlace.size < wanted.length || obsolete.length > 0;
  const change = isInstalled ? "updated" : "installed";
  return { status: changes ? change : "unchanged", obsolete, inTheWay: [...inTheWay], deleted };
}

/** Whether this is a file that an install wrote, or a folder that holds nothing else. */
async function isAllOurs(folder: string, path: string, ours: string[]): Promise<boolean> {
  if (!(await lstat(join(folder, path))).isDirectory()) return ours.includes(path);
  const inside = await readdir(join(folder, path), { recursive: true });
  return inside
    .map((each) => posix.join(path, each.replaceAll(sep, "/")))
    .every((each) => ours.some((own) => own === each || own.startsWith(`${each}/`)));
}
