import type { Client, SkillInfo } from "@skillplane/client";
import { type FileEntry, Problem } from "@skillplane/contracts";
import { digestOf, entryOf, fromWire, type SkillFile, writeNames } from "@skillplane/skill-format";

/** A version's files as they are installed. Clients drop a skill whose `name` is not its folder's. */
export async function filesToInstall(
  client: Client,
  { ref, version }: SkillInfo,
): Promise<SkillFile[]> {
  const files = (await client.exportSkill({ ref })).files.map(fromWire);
  if (digestOf(files.map(entryOf)) === version.digest) return writeNames(files, version.naming);
  throw new Problem("unsafe_package", `The files sent for ${ref} do not match its digest.`);
}

/** The entries of those files. Only a version with a naming has to be downloaded for them. */
export async function entriesToInstall(client: Client, skill: SkillInfo): Promise<FileEntry[]> {
  return skill.version.naming ? (await filesToInstall(client, skill)).map(entryOf) : skill.files;
}
