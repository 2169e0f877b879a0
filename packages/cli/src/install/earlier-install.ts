// Tells the files that an install wrote from a person's own, which nothing may replace unasked.

import type { SkillInfo } from "@skillplane/client";
import { Problem } from "@skillplane/contracts";
import {
  checkoutDigest,
  digestOf,
  entryOf,
  holdsCheckout,
  readCheckout,
  SKILL_MD,
  type SkillFile,
} from "@skillplane/skill-format";
import { asInstalled } from "./installed-files.ts";
import type { LockedSkill } from "./lock-file.ts";
import { readInstalledSkillMd } from "./project.ts";
import type { Registry } from "./registry.ts";

/** The folder's files, if they are just those of the locked version. This needs no server. */
export async function lockedFilesIn(
  folder: string,
  locked: LockedSkill | undefined,
): Promise<SkillFile[] | undefined> {
  const files = locked && (await readCheckout(folder));
  if (!files) return undefined;
  const isLocked =
    `sha256:${checkoutDigest(files)}` === (locked.installedDigest ?? locked.digest) ||
    `sha256:${digestOf(files.map(entryOf))}` === locked.digest;
  return isLocked ? files : undefined;
}

/**
 * The files of the version that was installed in a folder. After a `git pull` of the lock file,
 * that may not be the locked one. If no version matches, it is taken for the locked one, edited.
 */
export async function installedFilesIn(
  registry: Registry,
  folder: string,
  name: string,
  locked: LockedSkill | undefined,
): Promise<SkillFile[]> {
  async function filesOf(skill: SkillInfo): Promise<SkillFile[]> {
    const stored = await registry.download(skill);
    // 0.1.0 installed `SKILL.md` as it is stored.
    const skillMd = stored.find(({ path }) => path === SKILL_MD);
    const isAsStored = skillMd && (await holdsCheckout(folder, skillMd));
    return asInstalled(stored, skill).map((file) =>
      isAsStored && file.path === SKILL_MD ? skillMd : file,
    );
  }

  const here = await readCheckout(folder);
  const content = (await readInstalledSkillMd(folder))?.content;
  async function* selectors(): AsyncIterable<string | number> {
    if (here) yield `sha256:${digestOf(here.map(entryOf))}`;
    if (locked) yield locked.digest;
    for (const { number } of await registry.versions(name)) yield number;
  }

  const seen = new Set<string>();
  let edited: SkillFile[] = [];
  for await (const selector of selectors()) {
    const skill = await registry.find(`${name}@${selector}`);
    if (skill instanceof Problem || seen.has(skill.ref)) continue;
    seen.add(skill.ref);
    const isLocked = `sha256:${skill.version.digest}` === locked?.digest;
    // A version with other instructions is not the one in the folder, and is not downloaded.
    if (!isLocked && skill.content !== content) continue;
    const files = await filesOf(skill);
    if ((await pathsHeld(folder, files)).size === files.length) return files;
    if (isLocked) edited = files;
  }
  return edited;
}

export async function pathsHeld(folder: string, files: SkillFile[]): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const file of files) if (await holdsCheckout(folder, file)) paths.add(file.path);
  return paths;
}
