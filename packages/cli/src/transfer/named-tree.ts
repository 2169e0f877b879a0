import { Problem } from "@skillplane/contracts";
import {
  Exclusions,
  type FoundSkill,
  type Names,
  type NamingRules,
  nameSkills,
  type Outline,
  outlinesOf,
  withNames,
} from "@skillplane/skill-format";
import type { TreeOptions } from "./tree-options.ts";

export interface NamedTree {
  outlines: Outline[];
  names: Names;
  /** Each skill's folder within the tree, by its `source`. Those that cannot be read are here too. */
  paths: Map<string, string | undefined>;
  /** One for each glob that leaves out nothing. */
  warnings: string[];
  /** Reads the tree anew, one skill at a time. */
  skills(): AsyncIterable<FoundSkill>;
}

/**
 * A skill's name depends on the others in its tree. So this calls `find` once to name them all,
 * and again whenever the skills are read.
 */
export async function nameTree(
  find: () => AsyncIterable<FoundSkill>,
  options: TreeOptions & NamingRules,
): Promise<NamedTree> {
  const exclusions = new Exclusions(options.exclude);
  const paths = new Map<string, string | undefined>();
  async function* surveyed(): AsyncIterable<FoundSkill> {
    for await (const found of exclusions.filter(find())) {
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
    skills: () => withNames(exclusions.filter(find()), names),
  };
}
