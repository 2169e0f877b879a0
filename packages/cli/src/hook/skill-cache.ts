import { mkdir, readFile, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type FileEntry, Problem } from "@skillplane/contracts";
import {
  checkPaths,
  digestOf,
  entryOf,
  holdsAll,
  SKILL_MD,
  type SkillFile,
  updateFolder,
} from "@skillplane/skill-format";
import { type CacheLimits, cacheFolder, prune } from "./cache-folder.ts";
import type { OnDisk } from "./skill.ts";

/** Beside each version's folder, so that pruning need not walk through every file. */
const SIZE_FILE = ".size";

export const SKILL_CACHE_LIMITS: CacheLimits = {
  entries: 500,
  bytes: 256 * 1024 * 1024,
  sizeOf: async (entry) => Number(await readFile(join(entry, SIZE_FILE), "utf8").catch(() => 0)),
};

/**
 * Gives a folder that holds exactly these entries, and downloads them only if none does yet. The
 * files are checked at each use, since a model or a script may have changed them.
 */
export async function cacheSkill(
  name: string,
  entries: FileEntry[],
  download: () => Promise<SkillFile[]>,
  limits = SKILL_CACHE_LIMITS,
): Promise<OnDisk> {
  checkPaths([name]);
  const digest = digestOf(entries);
  const root = cacheFolder("skills");
  const entry = join(root, digest.slice(0, 32));
  const directory = join(entry, name);
  await mkdir(entry, { recursive: true, mode: 0o700 });
  // Marks it as the most recently used, before another hook can prune it.
  await utimes(entry, new Date(), new Date());

  if (!(await holdsAll(directory, entries))) {
    const files = await download();
    if (digestOf(files.map(entryOf)) !== digest) {
      throw new Problem("unsafe_package", `The files sent for ${name} do not match its digest.`);
    }
    const size = entries.reduce((sum, file) => sum + file.size, 0);
    await writeFile(join(entry, SIZE_FILE), String(size));
    // A new folder appears whole, by a rename. That fails if another hook's came first.
    await updateFolder(directory, files, []).catch(async (error: unknown) => {
      if (!(await holdsAll(directory, entries))) throw error;
    });
    await prune(root, limits);
  }
  return { directory, instructions: join(directory, SKILL_MD) };
}
