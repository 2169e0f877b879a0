import { Problem } from "@skillplane/contracts";
import {
  Exclusions,
  type FindOptions,
  type FoundSkill,
  type Names,
  type NamingRules,
  nameSkills,
  type Outline,
  outlinesOf,
  SkipNotes,
  withNames,
} from "@skillplane/skill-format";
import type { TreeOptions } from "./tree-options.ts";

export type Find = (options?: FindOptions) => AsyncIterable<FoundSkill>;

export interface NamedTree {
  outlines: Outline[];
  names: Names;
  /** Each skill's folder within the tree, by its `source`. Those that cannot be read are here too. */
  paths: Map<string, string | undefined>;
  /** One for each glob that leaves out nothing. */
  warnings: string[];
  /** What looks like a skill and was not taken for one. */
  notes: string[];
  /** Reads the tree anew, one skill at a time. */
  skills(): AsyncIterable<FoundSkill>;
}

/**
 * A skill's name depends on the others in its tree. So this calls `find` once to name them all,
 * and again whenever the skills are read.
 */
export async function nameTree(find: Find, options: TreeOptions & NamingRules): Promise<NamedTree> {
  const exclusions = new Exclusions(options.exclude);
  const paths = new Map<string, string | undefined>();
  const skipped = new SkipNotes();
  async function* surveyed(): AsyncIterable<FoundSkill> {
    for await (const found of exclusions.filter(find({ onSkipped: skipped.add }))) {
      paths.set(found.source, found.path);
      yield found;
    }
  }

  const outlines = await outlinesOf(surveyed());
  if (paths.size === 0 && options.exclude?.length) {
    const detail = `--exclude leaves out every skill: ${options.exclude.join(", ")}. Give narrower globs.`;
    throw new Problem("invalid_input", detail);
  }
  const names = nameSkills(outlines, options);
  const warnings = exclusions.unmatched.map(
    (glob) => `--exclude "${glob}" matches no skill. A glob starts at the folder that you gave.`,
  );
  return {
    outlines,
    names,
    paths,
    warnings,
    notes: skipped.sentences,
    skills: () => withNames(exclusions.filter(find()), names),
  };
}
