import type { Naming } from "@skillplane/contracts";
import { SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { writeNames } from "../naming/write-names.ts";
import { decodeText } from "../text.ts";
import { hasStrictFrontmatter, strictSkillMd } from "./strict-skill-md.ts";

/**
 * A version's files as coding agents load them from the folder `name`. They silently drop a skill
 * with a byte order mark, no name or untidy frontmatter. Only `SKILL.md` changes, and only then.
 */
export function loadableFiles(
  files: SkillFile[],
  name: string,
  naming: Naming | undefined,
): SkillFile[] {
  return writeNames(files, naming).map((file) => {
    if (file.path !== SKILL_MD) return file;
    const bytes = Buffer.from(decodeText(SKILL_MD, file.bytes).replace(/^\uFEFF+/, ""));
    return {
      ...file,
      bytes: hasStrictFrontmatter(bytes, name) ? bytes : strictSkillMd(bytes, name),
    };
  });
}
