import { exactReference, Problem, parseReference, type SkillUses } from "@skillplane/contracts";
import type { Catalogue } from "./catalogue.ts";
import { headVersion } from "./describe.ts";
import type { Skill } from "./skill.ts";

/** The agents, workflow nodes and other skills that use this skill. */
export function usesOf({ agents, skills }: Catalogue, name: string): SkillUses {
  const bindings = skills.get(name)?.bindings ?? [];
  const users = [...agents.values()].flatMap(({ latest }) => {
    const entry = latest.skills.find((skill) => skill.name === name);
    if (!entry) return [];
    const agent = exactReference(latest.name, latest.number);
    return { agent, reference: entry.reference, pinned: entry.pinned };
  });
  const dependents = [...skills.values()].filter((skill) => dependsOn(skill, name));
  return {
    agents: users.sort((a, b) => (a.agent < b.agent ? -1 : 1)),
    workflowNodes: bindings.flatMap((target) =>
      target.kind === "workflow_node" ? { workflow: target.workflow, node: target.node } : [],
    ),
    dependents: dependents.map((skill) => skill.name).sort(),
    standalone: bindings.some(({ kind }) => kind === "standalone"),
  };
}

function dependsOn(skill: Skill, name: string): boolean {
  if (skill.archived) return false;
  return headVersion(skill).fields.dependsOn.some((written) => {
    const reference = parseReference(written);
    return !(reference instanceof Problem) && reference.name === name;
  });
}
