import type { Catalogue, Skill } from "@skillplane/catalogue";
import { addUsage, SHARED_GLOSSARY, type Usage } from "@skillplane/contracts";

/** Sums the counts of each skill's versions. */
export function usageByName(counts: readonly (Usage & { name: string })[]): Map<string, Usage> {
  const usage = new Map<string, Usage>();
  for (const count of counts) usage.set(count.name, addUsage(usage.get(count.name), count));
  return usage;
}

export function neverSelected({ skills }: Catalogue, usage: Map<string, Usage>): Skill[] {
  return (
    [...skills.values()]
      .filter(({ name, archived }) => !archived && !usage.get(name)?.selections)
      // People archive what is listed here, which would take every shared term out of use.
      .filter(({ name }) => name !== SHARED_GLOSSARY)
  );
}
