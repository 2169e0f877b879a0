import { exactReference, Problem, parseReference, type SkillUses } from "@skillplane/contracts";
import type { Catalogue } from "./catalogue.ts";
import { headVersion } from "./describe.ts";

/** The agents, workflow nodes and other skills that use this skill. */
export function usesOf(catalogue: Catalogue, name: string): SkillUses {
  return usesOfEach(catalogue, [name]).get(name) as SkillUses;
}

/** As `usesOf`, for many skills in one pass over the catalogue. */
export function usesOfEach(
  { agents, skills }: Pick<Catalogue, "agents" | "skills">,
  names: Iterable<string>,
): Map<string, SkillUses> {
  const uses = new Map<string, SkillUses>();
  for (const name of names) {
    const bindings = skills.get(name)?.bindings ?? [];
    uses.set(name, {
      agents: [],
      workflowNodes: bindings.flatMap((target) =>
        target.kind === "workflow_node" ? { workflow: target.workflow, node: target.node } : [],
      ),
      dependents: [],
      standalone: bindings.some(({ kind }) => kind === "standalone"),
    });
  }
  for (const { latest } of agents.values()) {
    const agent = exactReference(latest.name, latest.number);
    for (const { name, reference, pinned } of latest.skills) {
      uses.get(name)?.agents.push({ agent, reference, pinned });
    }
  }
  for (const skill of skills.values()) {
    if (skill.archived) continue;
    for (const name of namesIn(headVersion(skill).fields.dependsOn)) {
      uses.get(name)?.dependents.push(skill.name);
    }
  }
  for (const { agents, dependents } of uses.values()) {
    agents.sort((a, b) => (a.agent < b.agent ? -1 : 1));
    dependents.sort();
  }
  return uses;
}

/** The names of the skills that these references are to, each once. */
export function namesIn(references: readonly string[]): string[] {
  const parsed = references.map(parseReference);
  return [...new Set(parsed.flatMap((one) => (one instanceof Problem ? [] : one.name)))];
}
