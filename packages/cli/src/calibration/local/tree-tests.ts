// All the tests of a tree: those in its skills' folders, and those in the folders above them.

import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { catchRefusal, type Naming, Problem, type Scenario } from "@skillplane/contracts";
import {
  addAll,
  type FileContext,
  type FindOptions,
  findTreeFiles,
  foldersAbove,
  type NoSkillMessage,
  readPackage,
  readRows,
  type SkillFile,
  SkillNames,
  systemReason,
  type TreeFile,
} from "@skillplane/skill-format";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import { keepKnownSkills, type SharedTests, skillNamedBy, testsOf } from "../given-scenarios.ts";

export interface Folder {
  path: string;
  /** Only those that calibration reads or writes. */
  files: SkillFile[];
  naming: Naming | undefined;
  plugin: string | undefined;
  /** Other skills lie in this one's folder. */
  isCollection: boolean | undefined;
}

export interface Tree {
  path: string;
  /** Where each skill is within `path`, by name. Those that cannot be read are here too. */
  places: Map<string, string>;
  folders: Map<string, Folder>;
}

/** `scenarios` has those of skills that cannot be read too, so that breaking a skill fails its tests. */
export interface TreeTests extends SharedTests {
  names: SkillNames;
  /** One for each file of scenarios that cannot be read. */
  problems: string[];
  /** About rows that were read and are not run. */
  notices: string[];
}

/** What one file says of skills other than its own, or why it cannot be read. */
interface SharedFile extends Partial<SharedTests> {
  path: string;
  problem?: string | undefined;
  notice?: string | undefined;
}

export async function readTreeTests(
  tree: Tree,
  options: FindOptions & TreeOptions,
): Promise<TreeTests> {
  const names = new SkillNames(
    [...tree.places.keys()].map((name) => {
      const { naming, plugin } = tree.folders.get(name) ?? {};
      return { name, writtenName: naming?.writtenName, plugin };
    }),
  );
  const own = readSkillFolders(tree, names);
  const outside = await readOutsideSkills(tree, names, options);
  const tests = merged(own.scenarios, [...own.shared, ...outside]);
  const problems = [...own.problems, ...tests.problems];
  return { ...tests, names, problems };
}

function readSkillFolders(
  { folders }: Tree,
  names: SkillNames,
): { scenarios: Scenario[]; problems: string[]; shared: SharedFile[] } {
  const read = Array.from(folders, ([name, folder]) => {
    const { path, files, naming, plugin } = folder;
    const find = (spelling: string): string | undefined => names.find(spelling, plugin);
    const { scenarios, problems, others } = readPackage(files, { name, naming }, find);
    const shared = others.map((other): SharedFile => {
      const file = join(path, other.path);
      const { known, missing, notice } = keepKnownSkills(file, other.scenarios, names);
      // Missing siblings are an error only if no scenario is left: a skill may be tested alone.
      const hasNothingToRun = !other.hasOwn && known.length === 0;
      if (hasNothingToRun) return { path: file, problem: missing };
      const noSkill = folder.isCollection ? noSkillIn(files, other.path, find) : [];
      return { path: file, scenarios: known, noSkill, notice };
    });
    return {
      scenarios,
      shared,
      problems: problems.map((problem) => `${path}: ${problem}`),
    };
  });
  return {
    scenarios: read.flatMap(({ scenarios }) => scenarios),
    problems: read.flatMap(({ problems }) => problems),
    shared: read.flatMap(({ shared }) => shared),
  };
}

/**
 * The messages of a file that need no skill. In a skill's folder that holds other skills, a file
 * that names those tests the whole repository, so such a message must load none of them.
 */
function noSkillIn(files: SkillFile[], path: string, find: FileContext["find"]): NoSkillMessage[] {
  const file = files.find((each) => each.path === path);
  const rows = file ? catchRefusal(() => readRows(file, { place: "tree", find })) : [];
  return rows instanceof Problem ? [] : testsOf(rows).noSkill;
}

/** The folders above a tree's skills, each with the names of the skills below it. */
export function skillsByFolder(tree: Tree): Map<string, string[]> {
  const skillsBelow = new Map<string, string[]>();
  for (const [name, place] of tree.places) {
    for (const folder of foldersAbove(place.replaceAll(sep, "/"))) {
      const below = skillsBelow.get(folder) ?? [];
      skillsBelow.set(folder, below);
      below.push(name);
    }
  }
  // Where a folder is a skill itself, its files have been read as that skill's.
  for (const place of tree.places.values()) skillsBelow.delete(place.replaceAll(sep, "/"));
  return skillsBelow;
}

async function readOutsideSkills(
  tree: Tree,
  names: SkillNames,
  { exclude = [], includeIgnored }: FindOptions & TreeOptions,
): Promise<SharedFile[]> {
  const skillsBelow = skillsByFolder(tree);
  const shared: SharedFile[] = [];
  for (const file of await findTreeFiles(tree.path, [...skillsBelow.keys()], { includeIgnored })) {
    const below = skillsBelow.get(file.folder) ?? [];
    shared.push(await readTreeFile(tree, file, { names, below, isPartial: exclude.length > 0 }));
  }
  return shared;
}

interface TreeFileContext {
  names: SkillNames;
  /** The skills below the folder in which the file was found. */
  below: string[];
  /** Some skills were left out, and the file may be about them. */
  isPartial: boolean;
}

async function readTreeFile(
  tree: Tree,
  file: TreeFile,
  { names, below, isPartial }: TreeFileContext,
): Promise<SharedFile> {
  const folder = join(tree.path, file.folder);
  const path = join(folder, file.path);
  const bytes = await readFile(path).catch(systemReason);
  if (typeof bytes === "string") return { path, problem: `Cannot read "${path}": ${bytes}.` };

  const plugins = new Set(below.map((name) => tree.folders.get(name)?.plugin));
  const [plugin] = plugins.size === 1 ? plugins : [];
  const [onlyOne] = below.length === 1 && !isPartial ? below : [];
  const context: FileContext = {
    place: "tree",
    likelySkill: skillNamedBy(file.path, names, plugin) ?? onlyOne,
    find: (spelling) => names.find(spelling, plugin),
  };
  const read = (more?: Partial<FileContext>): SharedTests | Problem =>
    catchRefusal(() => testsOf(readRows({ path: file.path, bytes }, { ...context, ...more })));

  const tests = read();
  if (tests instanceof Problem) {
    const lacksOnlyItsSkill = isPartial && !(read({ likelySkill: "excluded" }) instanceof Problem);
    if (lacksOnlyItsSkill) return { path, notice: `${path} names no skill, and is not run.` };
    return { path, problem: `${folder}: ${tests.message}` };
  }
  const { known, missing, notice } = keepKnownSkills(path, tests.scenarios, names);
  const remark = missing && !isPartial ? { problem: missing } : { notice };
  return { path, scenarios: known, noSkill: tests.noSkill, ...remark };
}

/** A skill's own files overrule the others, since `expect` and `pull` write only there. */
function merged(own: Scenario[], files: SharedFile[]): Omit<TreeTests, "names"> {
  const ownById = new Map(own.map((scenario) => [scenario.id, scenario]));
  const byId = new Map<string, Scenario>();
  const noSkill: NoSkillMessage[][] = [];
  const problems: string[] = [];
  const notices: string[] = [];
  for (const { path, scenarios = [], problem, notice, ...rest } of files) {
    if (problem) problems.push(problem);
    if (notice) notices.push(notice);
    noSkill.push(rest.noSkill ?? []);
    const overruled = scenarios.find((one) => isOpposite(one, ownById.get(one.id)));
    if (overruled) {
      notices.push(`${path} contradicts the files of "${overruled.skill}", which count.`);
    }
    const added = scenarios.filter(({ id }) => !ownById.has(id));
    const refusal = catchRefusal(() => addAll(byId, added));
    if (refusal instanceof Problem) problems.push(`${path}: ${refusal.message}`);
  }
  return { scenarios: [...own, ...byId.values()], noSkill: noSkill.flat(), problems, notices };
}

function isOpposite(one: Scenario, other: Scenario | undefined): boolean {
  if (one.kind !== "selection" || other?.kind !== "selection") return false;
  return one.shouldSelect !== other.shouldSelect;
}
