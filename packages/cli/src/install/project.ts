import { lstat, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { catchRefusal, Problem } from "@skillplane/contracts";
import { ignoreMissing, type ParsedSkill, readSkill, SKILL_MD } from "@skillplane/skill-format";
import { skillFolder } from "./folders.ts";
import { LOCK_FILE, type Lock, type LockedSkill, readLock } from "./lock-file.ts";

export interface Project {
  root: string;
  lockFile: string;
  lock: Lock;
}

export async function openProject(root: string): Promise<Project> {
  const lockFile = join(root, LOCK_FILE);
  const lock = await readLock(lockFile);
  for (const [name, locked] of lock) {
    // A lock file from 0.1.0 lists no dependencies.
    locked.dependsOn ??= (await readInstalledSkillMd(skillFolder(root, name)))?.fields.dependsOn;
  }
  return { root, lockFile, lock };
}

export function checkHasSkills({ lock, lockFile }: Project): void {
  if (lock.size > 0) return;
  const detail = `${lockFile} is absent or holds no skills. Name the skills to install.`;
  throw new Problem("invalid_input", detail);
}

/** Undefined if the folder has no `SKILL.md` that can be read. */
export async function readInstalledSkillMd(folder: string): Promise<ParsedSkill | undefined> {
  const path = join(folder, SKILL_MD);
  if (!(await lstat(path).catch(ignoreMissing))?.isFile()) return undefined;
  const skillMd = { path: SKILL_MD, bytes: await readFile(path), executable: false };
  const skill = catchRefusal(() => readSkill([skillMd], { folder: basename(folder) }));
  return skill instanceof Problem ? undefined : skill;
}

export function lockedEntry({ lock }: Project, name: string): LockedSkill {
  const locked = lock.get(name);
  if (!locked) throw new Error(`"${name}" is not locked.`);
  return locked;
}
