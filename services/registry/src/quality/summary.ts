import type { Quality } from "@skillplane/contracts";
import {
  latencyPercentiles,
  meanOf,
  momentsOf,
  type Rollup,
  SCORE,
  scoreMeasures,
} from "./rollup.ts";

export function summarise(rollup: Rollup = {}): Quality {
  const count = (measure: string): number => momentsOf(rollup, measure)[0];
  const sum = (measure: string): number => momentsOf(rollup, measure)[1];
  const mean = (measure: string): number | null => meanOf(momentsOf(rollup, measure));
  const [p50 = null, p95 = null, p99 = null] = latencyPercentiles(rollup, [0.5, 0.95, 0.99]);

  return {
    executions: count("running") + count("successRate"),
    running: count("running"),
    succeeded: count("succeeded"),
    failed: count("failed"),
    abandoned: count("abandoned"),
    successRate: mean("successRate"),
    validated: count("validationRate"),
    validationRate: mean("validationRate"),
    latencyMs: { p50, p95, p99 },
    tokens: { input: sum("inputTokens"), output: sum("outputTokens"), mean: mean("tokens") },
    scores: scoreMeasures(rollup).map((measure) => ({
      name: measure.slice(SCORE.length),
      count: count(measure),
      mean: sum(measure) / count(measure),
    })),
  };
}
