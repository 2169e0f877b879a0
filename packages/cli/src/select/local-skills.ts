import { exactReference, Problem } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import { findSkills, readFound, SKILL_MD } from "@skillplane/skill-format";

export interface LocalSkills {
  skills: LoadedSkill[];
  /** One for each skill that an import would refuse. */
  warnings: string[];
}

/** The skills under a path, as a server would hold them after a first import. */
export async function readLocalSkills(path: string): Promise<LocalSkills> {
  const skills = new Map<string, LoadedSkill & { digest: string }>();
  const warnings: string[] = [];
  for await (const found of findSkills(path)) {
    const skill = readFound(found);
    if (skill instanceof Problem) {
      warnings.push(`${found.source} was left out. ${skill.message}`);
      continue;
    }
    const { name, digest, fields, content, entries } = skill;
    const files = entries.map((entry) => entry.path).filter((file) => file !== SKILL_MD);
    const first = skills.get(name);
    if (!first) {
      skills.set(name, { ...fields, name, ref: exactReference(name, 1), content, files, digest });
    } else if (first.digest !== digest) {
      warnings.push(`${found.source} was left out. Another skill already has the name "${name}".`);
    }
  }
  if (skills.size === 0) throw new Problem("invalid_input", warnings.join("\n"));
  return { skills: [...skills.values()], warnings };
}
