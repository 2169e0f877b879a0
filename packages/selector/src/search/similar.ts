import type { PlanSource } from "../planning/types.ts";

/** By name, the skills that mean what a query does, and how nearly. None without vectors. */
export function similarSkills(_source: PlanSource, _query: string): Map<string, number> {
  return new Map();
}
