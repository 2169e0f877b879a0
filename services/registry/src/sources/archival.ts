import { headVersion, namesIn, type Skill, type SkillLookup } from "@skillplane/catalogue";
import {
  type Archival,
  CURRENT,
  parseAgentReference,
  type SkillUses,
  shortList,
} from "@skillplane/contracts";

/** A skill that its source's tree no longer holds. */
export interface Departure extends Archival {
  skill: Skill;
  /** Whatever uses it, as `usersOf` words them. */
  users: string[];
}

/** Leaves out the dependents that are leaving too, since those go together with the skill. */
export function usersOf(skill: Skill, uses: SkillUses, leaving: ReadonlySet<string>): string[] {
  const labels = [...skill.labels.keys()].filter((label) => label !== CURRENT);
  return [
    ...(skill.held ? ["a hold"] : []),
    // A selection by label loses the skill once it is archived.
    ...labels.map((label) => `the label "${label}"`),
    ...uses.agents.map(({ agent }) => `the agent "${parseAgentReference(agent).name}"`),
    ...uses.workflowNodes.map(({ workflow, node }) => `the node "${node}" of "${workflow}"`),
    ...uses.dependents.filter((name) => !leaving.has(name)).map((name) => `the skill "${name}"`),
  ];
}

export function isInService(skills: SkillLookup, name: string): boolean {
  const skill = skills.get(name);
  return skill !== undefined && !skill.archived && skill.labels.has(CURRENT);
}

/** Why each of these cannot be archived yet, by name. The others can. */
export function reasonsToStay(
  departures: readonly Departure[],
  isServed: (name: string) => boolean,
): Map<string, string> {
  const byName = new Map(departures.map((departure) => [departure.skill.name, departure]));
  const reasons = new Map<string, string>();
  for (const [name, { skill, successor, evenIfUsed, users }] of byName) {
    if (successor !== undefined && isServed(name) && !isServed(successor)) {
      reasons.set(name, `"${successor}", which replaces it, is not released yet`);
    } else if (skill.held || (users.length > 0 && !evenIfUsed)) {
      reasons.set(name, `it is used by ${shortList(users)}`);
    }
  }

  // A skill that stays needs its dependencies. The loop also visits the entries that it adds.
  for (const name of reasons.keys()) {
    const { skill } = byName.get(name) as Departure;
    for (const dependency of namesIn(headVersion(skill).fields.dependsOn)) {
      if (byName.get(dependency)?.evenIfUsed !== false || reasons.has(dependency)) continue;
      reasons.set(dependency, `it is used by the skill "${name}"`);
    }
  }
  return reasons;
}
