import { nameIn } from "@skillplane/skill-format";
import type { Lock } from "./lock-file.ts";

/** A reference that an installed version must satisfy. */
export interface Need {
  ref: string;
  /** The skill that depends on it. Absent if a person asked for it. */
  by?: string | undefined;
}

export function describeNeed({ ref, by }: Need): string {
  return by === undefined ? `you asked for ${ref}` : `${by} needs ${ref}`;
}

export function requestsIn(lock: Lock): Need[] {
  return [...lock.values()].flatMap(({ requested }) => (requested ? { ref: requested } : []));
}

/**
 * Follows dependencies from these needs, and groups all that it meets by the skill that is needed,
 * nearest first. It enters each skill once, so a cycle does no harm.
 */
export async function collectNeeds(
  roots: readonly Need[],
  dependenciesOf: (name: string, first: Need) => Promise<readonly string[]> | readonly string[],
): Promise<Map<string, Need[]>> {
  const needs = new Map<string, Need[]>();
  const queue = [...roots];
  for (const need of queue) {
    // A reference that cannot be read is refused when it is looked up.
    const name = nameIn(need.ref) ?? need.ref;
    const known = needs.get(name);
    if (known) {
      known.push(need);
      continue;
    }
    needs.set(name, [need]);
    for (const ref of await dependenciesOf(name, need)) queue.push({ ref, by: name });
  }
  return needs;
}

/** Why each skill of a lock file is there. One that nothing needs any more is left out. */
export function needsIn(lock: Lock): Promise<Map<string, Need[]>> {
  return collectNeeds(requestsIn(lock), (name) => lock.get(name)?.dependsOn ?? []);
}

/** The other skills that depend on the one with these needs. */
export function dependentsOf(name: string, needs: readonly Need[] = []): string[] {
  return [...new Set(needs.flatMap(({ by }) => (by === undefined || by === name ? [] : by)))];
}
