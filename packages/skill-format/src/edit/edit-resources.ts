import { isAgentMetadata, Problem } from "@skillplane/contracts";
import { SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { quote } from "../text.ts";
import type { SkillEdit } from "./skill-edit.ts";

/** A file that is replaced keeps its exec bit. */
export function editResources(
  files: SkillFile[],
  resources: NonNullable<SkillEdit["resources"]>,
): SkillFile[] {
  if (resources.length === 0) return files;
  const before = new Map(files.map((file) => [file.path, file]));
  const edited = new Set(resources.map(({ path }) => path));
  const written = resources.flatMap(({ path, content }) => {
    if (path.toLowerCase() === SKILL_MD.toLowerCase() || isAgentMetadata(path)) {
      const detail = `resources: ${quote(path)} is written from the skill's fields. Edit those.`;
      throw new Problem("invalid_input", detail);
    }
    const executable = before.get(path)?.executable ?? false;
    return content === null ? [] : { path, bytes: Buffer.from(content), executable };
  });
  return [...files.filter(({ path }) => !edited.has(path)), ...written];
}
