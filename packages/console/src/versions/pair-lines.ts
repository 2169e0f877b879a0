import type { DiffLine } from "@skillplane/contracts";

export interface Pair {
  left?: DiffLine;
  right?: DiffLine;
}

/** Puts each run of added lines beside the removed lines that it replaces. */
export function pairLines(lines: DiffLine[]): Pair[] {
  const pairs: Pair[] = [];
  let firstUnpaired = 0;
  for (const line of lines) {
    if (line.kind === "same") {
      firstUnpaired = pairs.push({ left: line, right: line });
    } else if (line.kind === "removed") {
      pairs.push({ left: line });
    } else {
      pairs[firstUnpaired] = { ...pairs[firstUnpaired], right: line };
      firstUnpaired += 1;
    }
  }
  return pairs;
}
