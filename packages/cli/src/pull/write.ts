import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Problem } from "@skillplane/contracts";
import {
  entryOf,
  git,
  holdsFile,
  obstacleTo,
  type SkillFile,
  systemReason,
} from "@skillplane/skill-format";

/** A change to one file of a skill. `before` is absent for a new file, and `after` for a deletion. */
export interface FileEdit {
  folder: string;
  path: string;
  /** `path` within `folder`. */
  target: string;
  before: SkillFile | undefined;
  after: SkillFile | undefined;
}

/** The edits that turn a skill's files into `after`, in each of its folders. It throws if one is unsafe. */
export async function editsIn(
  folders: readonly string[],
  before: SkillFile[],
  after: SkillFile[],
): Promise<FileEdit[]> {
  const changed = [
    ...after.filter((file) => !before.includes(file)),
    ...before.filter((file) => !after.includes(file)),
  ];
  const paths = [...new Set(changed.map(({ path }) => path))];
  // A copy may be only a link to another of the folders.
  const distinct = new Map<string, string>();
  for (const folder of folders) distinct.set(await realpath(folder), folder);

  const edits = [...distinct.values()].flatMap((folder) =>
    paths.map((path) => ({
      folder,
      path,
      target: join(folder, path),
      before: before.find((file) => file.path === path),
      after: after.find((file) => file.path === path),
    })),
  );
  for (const edit of edits) await check(edit);
  return edits;
}

async function check({ folder, path, target, before }: FileEdit): Promise<void> {
  if (before) {
    if (await holdsFile(folder, entryOf(before))) return;
    const detail = `${target} is reached through a symlink, or has just changed. Put a copy in place of the link, and pull again.`;
    throw new Problem("invalid_input", detail);
  }
  if (await wouldBeIgnored(folder, path)) {
    const detail = `Git ignores ${target}, so no commit or sync would have it. Change .gitignore.`;
    throw new Problem("invalid_input", detail);
  }
  const obstacle = await obstacleTo(folder, path);
  if (obstacle === undefined) return;
  const detail = `${join(folder, obstacle)} is in the way of ${path}. If it is a symlink, put a copy in its place.`;
  throw new Problem("invalid_input", detail);
}

/** False if Git ignores the whole folder, since a sync that is given it still reads it. */
async function wouldBeIgnored(folder: string, path: string): Promise<boolean> {
  // It also fails outside a repository, and without Git.
  const isIgnored = (what: string): Promise<boolean> =>
    git(folder, "check-ignore", "--quiet", what).then(
      () => true,
      () => false,
    );
  return (await isIgnored(path)) && !(await isIgnored("."));
}

/** Writes temporary files and then renames them, so that a failed write changes nothing. */
export async function writeEdits(edits: readonly FileEdit[]): Promise<void> {
  // Again, since the question at the terminal may have been open for long.
  for (const edit of edits) await check(edit);

  const stagedAt = (target: string): string => `${target}.${process.pid}.partial`;
  const created: string[] = [];
  for (const { target, before, after } of edits) {
    try {
      const folder = await mkdir(dirname(target), { recursive: true });
      if (folder) created.push(folder);
      // A deletion is staged too, as an empty file, to check that its folder is writable.
      created.push(stagedAt(target));
      await writeFile(stagedAt(target), after?.bytes ?? "", { flag: "wx" });
      if (before) await chmod(stagedAt(target), (await stat(target)).mode);
    } catch (error) {
      for (const path of created) await rm(path, { recursive: true, force: true });
      const detail = `Cannot write ${target}: ${systemReason(error)}. Nothing was changed.`;
      throw new Problem("invalid_input", detail);
    }
  }

  for (const { target, after } of edits) {
    await rename(stagedAt(target), target);
    if (!after) await rm(target);
  }
}
