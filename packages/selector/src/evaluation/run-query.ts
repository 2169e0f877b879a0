import { planSelection } from "../planning/plan.ts";
import type { PlanSource } from "../planning/types.ts";
import type { Query } from "../query/query.ts";
import type { QueryResult } from "./measure.ts";

/** A selection with the server's defaults, as the names that `measure` takes. */
export function runQuery(
  source: PlanSource,
  id: string,
  request: Query & { minConfidence?: number | undefined },
): QueryResult {
  const { plan, ranked } = planSelection(source, request);
  const { selected, shortlist } = plan;
  return {
    id,
    selected: namesOf(selected),
    shortlist: namesOf(shortlist),
    ranked: namesOf(ranked),
  };
}

function namesOf(skills: readonly { name: string }[]): string[] {
  return skills.map(({ name }) => name);
}
