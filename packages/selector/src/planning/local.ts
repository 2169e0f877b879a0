import { Problem, parseReference } from "@skillplane/contracts";
import type { VectorLookup } from "../meaning/vectors.ts";
import { SkillIndex } from "../scoring/skill-index.ts";
import { compareNames } from "../text/order.ts";
import type { LoadedSkill, PlanSource, SourceWith } from "./types.ts";

/** A skill at version 1, with defaults for every field that is not given. */
export function plainSkill(
  skill: Pick<LoadedSkill, "name" | "summary"> & Partial<LoadedSkill>,
): LoadedSkill {
  return {
    ref: `${skill.name}@1`,
    content: "",
    files: [],
    allowedTools: [],
    requiredTools: [],
    optionalTools: [],
    dependsOn: [],
    implicit: true,
    triggers: { examples: [], counterExamples: [], phrases: [] },
    ...skill,
  };
}

/** Skills that have one version each and are all in memory, as in a folder on disk. */
export function localSource(skills: Iterable<LoadedSkill>, vectors?: VectorLookup): PlanSource {
  return localSources(skills, vectors)([]);
}

/** Indexes the skills once, for any number of sources that each substitute some of them. */
export function localSources(skills: Iterable<LoadedSkill>, vectors?: VectorLookup): SourceWith {
  const index = new SkillIndex<LoadedSkill>();
  for (const skill of skills) index.put(skill);
  return (substitutes) => {
    const view = index.view({ substitutes });
    return {
      view,
      vectors,
      byName: () => {
        const named = [...index.values(), ...substitutes].map(
          (skill) => [skill.name, skill] as const,
        );
        return [...new Map(named).values()].sort(compareNames);
      },
      resolve: (written) => {
        const reference = parseReference(written);
        if (reference instanceof Problem) return reference;
        const { name } = reference;
        return view.get(name) ?? new Problem("not_found", `There is no skill named "${name}".`);
      },
    };
  };
}
