import type { Client, SkillInfo } from "@skillplane/client";
import { type FileEntry, Problem } from "@skillplane/contracts";
import {
  digestOf,
  entryOf,
  fromWire,
  loadableFiles,
  type SkillFile,
} from "@skillplane/skill-format";

/** A version's files as they are installed. Its `SKILL.md` may be mended for the clients. */
export async function filesToInstall(
  client: Client,
  { name, ref, version }: SkillInfo,
): Promise<SkillFile[]> {
  const files = (await client.exportSkill({ ref })).files.map(fromWire);
  if (digestOf(files.map(entryOf)) === version.digest)
    return loadableFiles(files, name, version.naming);
  throw new Problem("unsafe_package", `The files sent for ${ref} do not match its digest.`);
}

/** The entries of those files. */
export async function entriesToInstall(client: Client, skill: SkillInfo): Promise<FileEntry[]> {
  return (await filesToInstall(client, skill)).map(entryOf);
}
