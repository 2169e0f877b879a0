import { exactReference, Problem } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import {
  Exclusions,
  type FindOptions,
  type FoundSkill,
  nameSkills,
  type Outline,
  outlineOfRead,
  readFound,
  SKILL_MD,
  SkipNotes,
} from "@skillplane/skill-format";
import { findAll } from "../transfer/importer.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";

export interface LocalSkills {
  skills: LoadedSkill[];
  /** Where each was found, by name. */
  sources: Map<string, string>;
  /** One for each skill that an import would refuse, and for what it would skip. */
  warnings: string[];
}

/** The skills under some paths, as a server would hold them after a first import. */
export async function readLocalSkills(
  paths: string[],
  tree: TreeOptions = {},
): Promise<LocalSkills> {
  return orNoneFound(await readAnySkills(paths, tree));
}

export function orNoneFound<Read extends LocalSkills>(read: Read): Read {
  if (read.skills.length === 0) {
    throw new Problem(
      "invalid_input",
      read.warnings.join("\n") || "--exclude leaves out every skill.",
    );
  }
  return read;
}

export interface LocalReadOptions extends FindOptions, TreeOptions {
  /** Called once for each name, even that of a refused skill. */
  visit?(name: string, found: FoundSkill): void;
  /** Whether `visit` gets a file. The others are not held in memory. */
  isVisited?(path: string): boolean;
}

interface Read {
  found: FoundSkill;
  outline: Outline;
  skill: Omit<LoadedSkill, "name" | "ref">;
}

/** As `readLocalSkills`, but finding none is not an error. */
export async function readAnySkills(
  paths: string[],
  options: LocalReadOptions = {},
): Promise<LocalSkills> {
  const { prefix, visit, isVisited } = options;
  const warnings: string[] = [];
  const refused = new Map<string, FoundSkill>();
  const read = new Map<string, Read>();
  const skipped = new SkipNotes();
  const search = findAll(paths, { ...options, onSkipped: skipped.add });
  for await (const whole of new Exclusions(options.exclude).filter(search)) {
    const skill = readFound(whole);
    const found =
      "files" in whole
        ? { ...whole, files: whole.files.filter(({ path }) => isVisited?.(path)) }
        : whole;
    if (skill instanceof Problem) {
      warnings.push(`${found.source} was left out. ${skill.message}`);
      const name = skill.extensions.name ?? found.folder;
      if (typeof name === "string") refused.set(prefix ? `${prefix}-${name}` : name, found);
      continue;
    }
    const { fields, content, entries } = skill;
    const files = entries.map((entry) => entry.path).filter((file) => file !== SKILL_MD);
    const outline = outlineOfRead(found, skill);
    read.set(found.source, { found, outline, skill: { ...fields, content, files } });
  }

  const names = nameSkills(
    Array.from(read.values(), ({ outline }) => outline),
    { prefix },
  );
  const skills: LoadedSkill[] = [];
  const sources = new Map<string, string>();
  for (const [source, { found, skill }] of read) {
    const named = names.get(source);
    if (!named || "copyOf" in named) continue;
    if (named instanceof Problem) {
      warnings.push(`${source} was left out. ${named.message}`);
    } else if (sources.has(named.name)) {
      warnings.push(`${source} was left out. Another skill already has the name "${named.name}".`);
    } else {
      const { name, naming, dependsOn } = named;
      skills.push({ ...skill, name, ref: exactReference(name, 1), dependsOn });
      sources.set(name, source);
      visit?.(name, { ...found, naming });
    }
  }
  for (const [name, found] of refused) if (!sources.has(name)) visit?.(name, found);
  return { skills, sources, warnings: [...warnings, ...skipped.sentences] };
}
