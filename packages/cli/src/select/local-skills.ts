import { exactReference, Problem } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import { type FindOptions, type FoundSkill, readFound, SKILL_MD } from "@skillplane/skill-format";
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
  return orNoneFound(await readAnySkills(paths));
}

export function orNoneFound<Read extends LocalSkills>(read: Read): Read {
  if (read.skills.length === 0) throw new Problem("invalid_input", read.warnings.join("\n"));
  return read;
}

/**
 * As `readLocalSkills`, but finding none is not an error. `visit` is called once for each name,
 * even that of a refused skill.
 */
export async function readAnySkills(
  paths: string[],
  visit?: (name: string, found: FoundSkill) => void,
  options?: FindOptions,
): Promise<LocalSkills> {
  const refused = new Map<string, FoundSkill>();
  const skills = new Map<string, LoadedSkill & { digest: string }>();
  const sources = new Map<string, string>();
  const warnings: string[] = [];
  for await (const found of findAll(paths, options)) {
    const skill = readFound(found);
    if (skill instanceof Problem) {
      warnings.push(`${found.source} was left out. ${skill.message}`);
      const name = skill.extensions.name ?? found.folder;
      if (typeof name === "string") refused.set(name, found);
      continue;
    }
    const { name, digest, fields, content, entries } = skill;
    const files = entries.map((entry) => entry.path).filter((file) => file !== SKILL_MD);
    const first = skills.get(name);
    if (!first) {
      skills.set(name, { ...fields, name, ref: exactReference(name, 1), content, files, digest });
      sources.set(name, found.source);
      visit?.(name, found);
    } else if (first.digest !== digest) {
      warnings.push(`${found.source} was left out. Another skill already has the name "${name}".`);
    }
  }
  for (const [name, found] of refused) if (!skills.has(name)) visit?.(name, found);
  return { skills: [...skills.values()], sources, warnings };
}
