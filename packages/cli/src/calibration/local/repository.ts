import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { Problem, parseInput, skillName } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import {
  type FindOptions,
  type FoundSkill,
  type SkillFile,
  systemReason,
} from "@skillplane/skill-format";
import { type LocalSkills, orNoneFound, readAnySkills } from "../../select/local-skills.ts";
import { warn } from "../../terminal/output.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import { type Folder, readTreeTests, type Tree, type TreeTests } from "./tree-tests.ts";
import { mayHoldTests } from "./unread-tests.ts";

/** A folder of skills, with its scenarios. */
export interface Repository extends LocalSkills, Tree, TreeTests {}

const SETTINGS_FILE = /^(?:skill\.md$|agents\/)/i;

export async function readRepository(
  path: string,
  { prefix, exclude }: TreeOptions = {},
): Promise<Repository> {
  const repository = orNoneFound(await readAnyRepository(path, { prefix, exclude }));
  warn(...repository.warnings);
  return repository;
}

/** As `readRepository`, but it prints no warnings, and a folder with no skills is not an error. */
export async function readAnyRepository(
  path: string,
  options: FindOptions & TreeOptions,
): Promise<Repository> {
  const places = new Map<string, string>();
  const folders = new Map<string, Folder>();
  function visit(name: string, found: FoundSkill): void {
    places.set(name, relative(path, found.source));
    if (!("files" in found)) return;
    const { source, files, naming, plugin, isCollection } = found;
    folders.set(name, { path: source, files, naming, plugin, isCollection });
  }
  const local = await readAnySkills([path], { ...options, visit, isVisited: bearsOnCalibration });
  const tree = { path, places, folders };
  return { ...local, ...tree, ...(await readTreeTests(tree, options)) };
}

function bearsOnCalibration(path: string): boolean {
  return SETTINGS_FILE.test(path) || mayHoldTests(path);
}

export function skillIn({ path, skills }: Repository, spelling: string): LoadedSkill {
  const name = parseInput(skillName, spelling);
  const skill = skills.find((other) => other.name === name);
  if (!skill) throw new Problem("not_found", `There is no skill named "${name}" in ${path}.`);
  return skill;
}

/** A skill's folder, to write into it. */
export async function folderOf({ path, folders }: Repository, name: string): Promise<Folder> {
  const folder = folders.get(name);
  if (folder && (await stat(path)).isDirectory()) return folder;
  const message = `${path} is a file, so nothing can be written into it. Give --dir a folder.`;
  throw new Problem("invalid_input", message);
}

/** Returns the path that it wrote. */
export async function writeInto(
  folder: Folder,
  { path, bytes }: Pick<SkillFile, "path" | "bytes">,
): Promise<string> {
  const target = join(folder.path, path);
  await mkdir(dirname(target), { recursive: true });
  // A file that was not read, such as one that Git ignores, would lose what it holds.
  const flag = folder.files.some((file) => file.path === path) ? "w" : "wx";
  await writeFile(target, bytes, { flag }).catch((error: unknown) => {
    throw new Problem("invalid_input", `Cannot write ${target}: ${systemReason(error)}.`);
  });
  return target;
}
