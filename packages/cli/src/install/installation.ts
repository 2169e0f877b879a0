// Puts one version into a project: first the checks and the download, and then the writing.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SkillInfo } from "@skillplane/client";
import { Problem } from "@skillplane/contracts";
import {
  checkoutDigest,
  restoreExecBits,
  type SkillFile,
  updateFolder,
} from "@skillplane/skill-format";
import { remark } from "../terminal/output.ts";
import { installedFilesIn, lockedFilesIn } from "./earlier-install.ts";
import { claudeLink, isLinkTaken, makeLink, setAside, skillFolder } from "./folders.ts";
import { type Inspection, inspect } from "./inspect.ts";
import { asInstalled } from "./installed-files.ts";
import type { LockedSkill } from "./lock-file.ts";
import type { Project } from "./project.ts";
import type { Registry } from "./registry.ts";

export interface Installation {
  skill: SkillInfo;
  status: Inspection["status"];
  files: SkillFile[];
  obsolete: string[];
  /** What `--force` moves aside. */
  inTheWay: string[];
}

export async function planInstallation(
  registry: Registry,
  { root, lock }: Project,
  skill: SkillInfo,
  force = false,
): Promise<Installation | Problem> {
  const { name } = skill;
  const [folder, link] = [skillFolder(root, name), claudeLink(root, name)];
  const locked = lock.get(name);
  const intact = await lockedFilesIn(folder, locked);
  const files =
    intact && isInstallOf(skill, intact, locked)
      ? intact
      : asInstalled(await registry.download(skill), skill);
  const found = await inspect(
    folder,
    files,
    async () => intact ?? installedFilesIn(registry, folder, name, locked),
  );

  const edited = [...found.inTheWay, ...found.deleted];
  if (!force && edited.length > 0) {
    const detail = `${folder} has local edits: ${edited.join(", ")}. Import them, or replace them with --force.`;
    return new Problem("invalid_input", detail);
  }
  const inTheWay = found.inTheWay.map((path) => join(folder, path));
  if (await isLinkTaken(link, folder)) {
    const detail = `${link} is in the way. Move it, or replace it with --force.`;
    if (!force) return new Problem("invalid_input", detail);
    inTheWay.push(link);
  }

  // A new version may differ only in line ends or exec bits, which an inspection overlooks.
  const isNew = locked !== undefined && locked.digest !== `sha256:${skill.version.digest}`;
  const status = isNew && found.status === "unchanged" ? "updated" : found.status;
  return { skill, status, files, obsolete: found.obsolete, inTheWay };
}

export async function applyInstallation(root: string, installation: Installation): Promise<void> {
  const { skill, status, files, obsolete, inTheWay } = installation;
  const folder = skillFolder(root, skill.name);
  if (inTheWay.length > 0) {
    remark(`Moved your files of ${skill.name} to ${await setAside(root, inTheWay)}`);
  }
  if (status === "unchanged") await restoreExecBits(folder, skill.files);
  else await updateFolder(folder, files, obsolete);
  await makeLink(claudeLink(root, skill.name), folder);
}

export function lockEntryOf({ skill, files }: Installation, requested?: string): LockedSkill {
  return {
    requested,
    semver: skill.version.semver,
    digest: `sha256:${skill.version.digest}`,
    installedDigest: `sha256:${checkoutDigest(files)}`,
    dependsOn: skill.dependsOn,
  };
}

/** Whether the lock file shows that installing the version gives these files, so none is downloaded. */
function isInstallOf(
  skill: SkillInfo,
  files: SkillFile[],
  locked: LockedSkill | undefined,
): boolean {
  return (
    locked?.digest === `sha256:${skill.version.digest}` &&
    locked.installedDigest === `sha256:${checkoutDigest(files)}` &&
    // A dependency's name in the catalogue can change while the skill's files stay the same.
    isDeepStrictEqual(locked.dependsOn, skill.dependsOn)
  );
}
