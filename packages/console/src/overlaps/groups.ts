import type { Overlap } from "@skillplane/contracts";

/** The skills that pairs connect, directly or through others, in the order of the pairs. */
export function groupsOf(overlaps: Overlap[]): string[][] {
  const neighbours = new Map<string, string[]>();
  for (const { skills } of overlaps) {
    for (const skill of skills)
      neighbours.set(skill, [...(neighbours.get(skill) ?? []), ...skills]);
  }

  const groups: string[][] = [];
  for (const first of neighbours.keys()) {
    const group = new Set([first]);
    for (const skill of group) {
      for (const neighbour of neighbours.get(skill) ?? []) group.add(neighbour);
      neighbours.delete(skill);
    }
    groups.push([...group]);
  }
  return groups;
}
