import { isBareName } from "@skillplane/contracts";
import { type PlanBuilder, RULED_OUT } from "./plan-builder.ts";
import { countBudgetSpent } from "./scored.ts";
import type { SkillCard } from "./types.ts";

type Edges = Map<string, string[]>;

/** Adds what the chosen skills depend on, nearest first. */
export function addDependencies(builder: PlanBuilder): void {
  const edges: Edges = new Map();
  let parents = [...builder.chosen.values()].map(({ skill }) => skill);
  for (let depth = 1; parents.length > 0; depth++) {
    parents = parents.flatMap((parent) => addDependenciesOf(builder, parent, depth, edges));
  }
  for (const cycle of cycles(edges)) {
    builder.warnings.add(`These skills depend on each other in a cycle: ${cycle.join(" → ")}.`);
  }
}

function addDependenciesOf(
  builder: PlanBuilder,
  parent: SkillCard,
  depth: number,
  edges: Edges,
): SkillCard[] {
  const role = `dependency of "${parent.name}" on`;
  const added: SkillCard[] = [];
  for (const reference of parent.dependsOn) {
    const skill = builder.find(reference, role);
    if (!skill) continue;
    edges.set(parent.name, [...(edges.get(parent.name) ?? []), skill.name]);

    const taken = builder.chosen.get(skill.name)?.skill;
    if (taken && (taken.ref === skill.ref || isBareName(reference))) continue;
    const why = taken ? `${taken.ref} came first` : whyLeftOut(builder, skill, depth);
    if (why) {
      builder.leaveOut(role, reference, why);
    } else {
      builder.add(skill, "dependency", parent.name);
      added.push(skill);
    }
  }
  return added;
}

function whyLeftOut(builder: PlanBuilder, skill: SkillCard, depth: number): string | undefined {
  if (skill.unapproved) return "it is not approved";
  if (builder.isRuledOut(skill)) return RULED_OUT;
  const allowed = builder.request.budget.depth;
  if (depth > allowed) return `it is past the depth budget of ${allowed}`;
  return builder.isFull ? countBudgetSpent(builder) : builder.missingTools(skill);
}

/** Each cycle as the path that closes it, such as `a`, `b`, `a`. */
function cycles(edges: Edges): string[][] {
  const found: string[][] = [];
  const visited = new Set<string>();

  function visit(name: string, path: string[]): void {
    if (path.includes(name)) {
      found.push([...path.slice(path.indexOf(name)), name]);
    } else if (!visited.has(name)) {
      visited.add(name);
      for (const next of edges.get(name) ?? []) visit(next, [...path, name]);
    }
  }

  for (const name of edges.keys()) visit(name, []);
  return found;
}
