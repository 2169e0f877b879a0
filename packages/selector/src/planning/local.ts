import {
  Problem,
  parseReference,
  type SelectionPlan,
  selectionBudget,
} from "@skillplane/contracts";
import { SkillIndex } from "../scoring/skill-index.ts";
import { compareNames } from "../text/order.ts";
import { assemble } from "./assemble.ts";
import { choose } from "./choose.ts";
import type { LoadedSkill, PlanRequest, PlanSource, SourceWith } from "./types.ts";

export const DEFAULT_REQUEST: Omit<PlanRequest, "message"> = {
  mode: "auto",
  explicit: [],
  pinned: [],
  carry: [],
  kept: [],
  disabled: [],
  explain: [],
  budget: selectionBudget.parse({}),
};

/** A first version that has only a name, a summary and whatever else is given. */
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
export function localSource(skills: Iterable<LoadedSkill>): PlanSource {
  return localSources(skills)([]);
}

/** Indexes the skills once, for any number of sources that each substitute some of them. */
export function localSources(skills: Iterable<LoadedSkill>): SourceWith {
  const index = new SkillIndex<LoadedSkill>();
  for (const skill of skills) index.put(skill);
  return (substitutes) => {
    const view = index.view({ substitutes });
    return {
      view,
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

/** A whole selection, with the server's defaults, from a source whose view holds all content. */
export function planSelection(
  source: PlanSource,
  given: Pick<PlanRequest, "message"> & Partial<PlanRequest>,
): SelectionPlan {
  const request = { ...DEFAULT_REQUEST, ...given };
  return assemble(choose(source, request), request, ({ name }) => source.view.get(name)?.content)
    .plan;
}
