import { lstat, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isProblem, Problem } from "@skillplane/contracts";
import { checkPaths, isLeftOut } from "../files/paths.ts";
import { isExecutable, modeOf, type SkillFile } from "../files/skill-file.ts";
import { ignoreMissing, systemReason } from "../system-errors.ts";
import { quote } from "../text.ts";

/** Makes `directory` hold exactly these files. Only `overwrite` replaces anything else there. */
export async function writeFolder(
  directory: string,
  files: SkillFile[],
  options: { overwrite?: boolean } = {},
): Promise<void> {
  checkPaths(files.map((file) => file.path));
  const target = resolve(directory);
  try {
    const stats = await lstat(target).catch(ignoreMissing);
    const isFree = !stats || (stats.isDirectory() && (await readdir(target)).length === 0);
    if (isFree || options.overwrite) {
      await replace(target, files);
    } else if (!stats.isDirectory() || !(await holdsExactly(target, files))) {
      const message = `${quote(directory)} already exists and differs from the skill. Choose another place, or overwrite it.`;
      throw new Problem("invalid_input", message);
    }
  } catch (error) {
    if (isProblem(error)) throw error;
    const message = `Cannot write ${quote(directory)}: ${systemReason(error)}. Choose another place.`;
    throw new Problem("invalid_input", message);
  }
}

/** Builds a fresh folder, where no link can be, and then swaps it in. */
async function replace(target: string, files: SkillFile[]): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(join(dirname(target), ".skillplane-"));
  const [fresh, old] = [join(scratch, "new"), join(scratch, "old")];
  try {
    await mkdir(fresh);
    for (const file of files) {
      const path = join(fresh, file.path);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, file.bytes, { mode: modeOf(file), flag: "wx" });
    }
    await rename(target, old).catch(ignoreMissing);
    await rename(fresh, target).catch(async (error: unknown) => {
      await rename(old, target).catch(ignoreMissing);
      throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function holdsExactly(directory: string, files: SkillFile[]): Promise<boolean> {
  const missing = new Map(files.map((file) => [file.path, file]));
  for await (const path of pathsIn(directory, "")) {
    const file = missing.get(path);
    if (!file || !(await isSameFile(join(directory, path), file))) return false;
    missing.delete(path);
  }
  return missing.size === 0;
}

async function* pathsIn(directory: string, prefix: string): AsyncIterable<string> {
  for (const child of await readdir(join(directory, prefix), { withFileTypes: true })) {
    if (isLeftOut(child.name)) continue;
    if (child.isDirectory()) yield* pathsIn(directory, `${prefix}${child.name}/`);
    else yield prefix + child.name;
  }
}

async function isSameFile(path: string, file: SkillFile): Promise<boolean> {
  const stats = await lstat(path);
  // Windows has no exec bit to compare.
  const hasSameMode = process.platform === "win32" || isExecutable(stats.mode) === file.executable;
  if (!stats.isFile() || !hasSameMode || stats.size !== file.bytes.length) return false;
  return (await readFile(path)).equals(file.bytes);
}
