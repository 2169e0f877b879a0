import { catchRefusal, Problem } from "@skillplane/contracts";
import { digestOf, entryOf } from "../files/digest.ts";
import { normaliseFiles } from "../files/normalise.ts";
import type { FoundSkill } from "../find/found-skill.ts";
import { Findings } from "../findings.ts";
import { readFrontmatter } from "../read/frontmatter.ts";
import { readName } from "../read/name.ts";
import type { ParsedSkill } from "../read/read-skill.ts";
import { readSkillMd } from "../read/skill-md.ts";

/** What naming has to know of a skill. A whole tree's outlines fit in memory, unlike its files. */
export interface Outline {
  source: string;
  plugin?: string | undefined;
  writtenName: string;
  digest: string;
  dependsOn: readonly string[];
}

/** Leaves out the skills that cannot be read, which are refused when they are read in full. */
export async function outlinesOf(found: AsyncIterable<FoundSkill>): Promise<Outline[]> {
  const outlines: Outline[] = [];
  for await (const skill of found) {
    const outline = catchRefusal(() => outlineOf(skill));
    if (!(outline instanceof Problem)) outlines.push(outline);
  }
  return outlines;
}

/** For a caller that has read the skill in full already, without a naming. */
export function outlineOfRead({ source, plugin }: FoundSkill, skill: ParsedSkill): Outline {
  const { name: writtenName, digest, fields } = skill;
  return { source, plugin, writtenName, digest, dependsOn: fields.dependsOn };
}

/** Much quicker than `readSkill`, since it does not review the files. */
function outlineOf(found: FoundSkill): Outline {
  if ("problem" in found) throw found.problem;
  const unused = new Findings();
  const files = normaliseFiles(found.files, unused);
  const { frontmatter } = readSkillMd(files, unused);
  return {
    source: found.source,
    plugin: found.plugin,
    writtenName: readName(frontmatter, found.folder),
    digest: digestOf(files.map(entryOf)),
    dependsOn: readFrontmatter(frontmatter).fields.dependsOn,
  };
}
