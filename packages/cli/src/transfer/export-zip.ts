import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Problem } from "@skillplane/contracts";
import { findSkills, readFound, type SkillFile, writeZip } from "@skillplane/skill-format";
import { checkOutputFile } from "../terminal/output-file.ts";

export async function exportZip(
  path: string,
  { name, files }: { name: string; files: SkillFile[] },
  { overwrite }: { overwrite?: boolean },
): Promise<void> {
  await checkOutputFile(path, {
    kind: `an export of ${name}`,
    recognises: () => overwrite || isExportOf(name, path),
    remedy: "pass --overwrite",
  });
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, writeZip(files, { folder: name }));
}

/** Exports are deterministic, so an unedited one equals a new ZIP of its own files. */
async function isExportOf(name: string, path: string): Promise<boolean> {
  for await (const found of findSkills(path, { includeIgnored: true })) {
    const skill = readFound(found);
    if (skill instanceof Problem) return false;
    return (await readFile(path)).equals(writeZip(skill.files, { folder: name }));
  }
  return false;
}
