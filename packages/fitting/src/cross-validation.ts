import {
  type LabelledQuery,
  type Metrics,
  measure,
  plainSkill,
  planSelection,
  type QueryResult,
  runQuery,
  type VectorLookup,
} from "@skillplane/selector";
import type { ScoringModel } from "@skillplane/selector/fitting";
import { sourceOf } from "./fit.ts";
import type { Sample } from "./samples.ts";
import { TURNS } from "./turns.ts";

/** `models[fold]` was fitted without that fold's rows, and is tested on them. */
export interface Validation {
  samples: readonly Sample[];
  models: readonly ScoringModel[];
  vectors: VectorLookup | undefined;
}

/** The measures of each set, or only of those named. */
export function measureSets(
  { samples, models, vectors }: Validation,
  { sets, minConfidence }: { sets?: string[]; minConfidence?: number } = {},
): Map<string, Metrics> {
  const bySet = new Map<string, { rows: LabelledQuery[]; results: QueryResult[] }>();
  for (const sample of samples) {
    const sources = models.map((model) => sourceOf(sample, vectors, model));
    for (const row of sample.rows) {
      const source = sources[row.fold];
      if (!source || (sets && !sets.includes(row.set))) continue;
      const { rows = [], results = [] } = bySet.get(row.set) ?? {};
      // A row is asked of many small catalogues, so its own id would not tell the answers apart.
      const id = String(rows.length);
      rows.push({ ...row, id });
      results.push(runQuery(source, id, { message: row.query, minConfidence }));
      bySet.set(row.set, { rows, results });
    }
  }
  return new Map([...bySet].map(([set, { rows, results }]) => [set, measure(rows, results)]));
}

/** A carried skill that matches no message, so that only the follow-up model can keep it. */
export const CARRIED = plainSkill({
  name: "lathe",
  summary: "Turn brass on a watchmaker's lathe.",
});

/** The percentage of follow-ups, and of requests on a new subject, that keep a carried skill. */
export function measureCarrying({ models, vectors }: Validation): Record<string, number> {
  const keptShare = (isFollowUp: boolean): number => {
    const turns = TURNS.filter((turn) => turn.isFollowUp === isFollowUp);
    const kept = turns.filter(({ message, fold }) => {
      const source = sourceOf({ skills: [CARRIED] }, vectors, models[fold] as ScoringModel);
      return planSelection(source, { message, carry: [CARRIED.ref] }).plan.selected.length > 0;
    });
    return Math.round((1000 * kept.length) / turns.length) / 10;
  };
  return { "follow-ups": keptShare(true), "new subjects": keptShare(false) };
}
