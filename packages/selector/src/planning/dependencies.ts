import { isBareName } from "@skillplane/contracts";
import { type Draft, RULED_OUT } from "./draft.ts";
import { countBudgetSpent } from "./scored.ts";
import type { SkillCard } from "./types.ts";

type Edges = Map<string, string[]>;

/** Adds what the chosen skills depend on, nearest first. */
export function addDependencies(draft: Draft): void {
  const edges: Edges = new Map();
  let parents = [...draft.chosen.values()].map(({ skill }) => skill);
  for (let depth = 1; parents.length > 0; depth++) {
    parents = parents.flatMap((parent) => addDependenciesOf(draft, parent, depth, edges));
  }
  for (const cycle of cycles(edges)) {
    draft.warnings.add(`These skills depend on each other in a cycle: ${cycle.join(" → ")}.`);
  }
}

function addDependenciesOf(
  draft: Draft,
  parent: SkillCard,
  depth: number,
  edges: Edges,
): SkillCard[] {
  const role = `dependency of "${parent.name}" on`;
  const added: SkillCard[] = [];
  for (const reference of parent.dependsOn) {
    const skill = draft.find(reference, role);
    if (!skill) continue;
    edges.set(parent.name, [...(edges.get(parent.name) ?? []), skill.name]);

    const taken = draft.chosen.get(skill.name)?.skill;
    if (taken && (taken.ref === skill.ref || isBareName(reference))) continue;
    const why = taken ? `${taken.ref} came first` : obstacle(draft, skill, depth);
    if (why) {
      draft.leaveOut(role, reference, why);
    } else {
      draft.add(skill, "dependency", parent.name);
      added.push(skill);
    }
  }
  return added;
}

function obstacle(draft: Draft, skill: SkillCard, depth: number): string | undefined {
  if (draft.isRuledOut(skill)) return RULED_OUT;
  const allowed = draft.request.budget.depth;
  if (depth > allowed) return `it is past the depth budget of ${allowed}`;
  return draft.isFull ? countBudgetSpent(draft) : draft.missingTools(skill);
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
