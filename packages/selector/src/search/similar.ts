import type { PlanSource } from "../planning/types.ts";
import { parseQuery } from "../query/query.ts";

const MOST_SIMILAR = 20;
/** Even a nonsense query is about this similar to some skill of a large catalogue. */
const LEAST_SIMILARITY = 0.3;

/** By name, the skills that mean what a query does, and how nearly. None without vectors. */
export function similarSkills({ view, vectors }: PlanSource, query: string): Map<string, number> {
  if (!vectors) return new Map();
  const nearest = view.rank(parseQuery({ message: query }), { vectors }).candidates(MOST_SIMILAR);
  return new Map(
    nearest
      .filter(({ meaning }) => meaning >= LEAST_SIMILARITY)
      .map(({ skill, meaning }) => [skill.name, meaning]),
  );
}
