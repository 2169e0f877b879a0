import type { Overlap } from "@skillplane/contracts";

const MOST_RIVALS = 5;

/** The names of each skill's few closest rivals. `overlaps` come with the closest first. */
export function rivalsByName(overlaps: readonly Overlap[]): Map<string, string[]> {
  const rivals = new Map<string, string[]>();
  function add(name: string, rival: string): void {
    const known = rivals.get(name) ?? [];
    if (known.length < MOST_RIVALS) rivals.set(name, [...known, rival]);
  }
  for (const { skills } of overlaps) {
    const [first, second] = skills;
    add(first, second);
    add(second, first);
  }
  return rivals;
}
