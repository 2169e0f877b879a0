import type { Naming } from "@skillplane/contracts";
import { editSkill } from "../edit/edit-skill.ts";
import { SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { readFrontmatter } from "../read/frontmatter.ts";
import { readSkillMd } from "../read/skill-md.ts";
import { resolveDependencies } from "./references.ts";

/**
 * A version's files for use outside the catalogue, where a skill's `name` must be its folder's.
 * Only the name and the dependencies in `SKILL.md` change.
 */
export function writeNames(files: SkillFile[], naming: Naming | undefined): SkillFile[] {
  if (!naming) return files;
  const { dependsOn } = readFrontmatter(readSkillMd(files, new Findings()).frontmatter).fields;
  const edit = { name: naming.name, dependsOn: resolveDependencies(dependsOn, naming) };
  const edited = editSkill(files, edit).find(({ path }) => path === SKILL_MD);
  return files.map((file) => (file.path === SKILL_MD && edited ? edited : file));
}
