import { exactReference, Problem } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import { readFound, SKILL_MD } from "@skillplane/skill-format";
import { findAll } from "../transfer/importer.ts";

export interface LocalSkills {
  skills: LoadedSkill[];
  /** Where each was found, by name. */
  sources: Map<string, string>;
  /** One for each skill that an import would refuse. */
  warnings: string[];
}

/** The skills under some paths, as a server would hold them after a first import. */
export async function readLocalSkills(...paths: string[]): Promise<LocalSkills> {
  const skills = new Map<string, LoadedSkill & { digest: string }>();
  const sources = new Map<string, string>();
  const warnings: string[] = [];
  for await (const found of findAll(paths)) {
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
      sources.set(name, found.source);
    } else if (first.digest !== digest) {
      warnings.push(`${found.source} was left out. Another skill already has the name "${name}".`);
    }
  }
  if (skills.size === 0) throw new Problem("invalid_input", warnings.join("\n"));
  return { skills: [...skills.values()], sources, warnings };
}
