import type { Quality } from "@skillplane/contracts";
import {
  latencyPercentiles,
  meanOf,
  momentsOf,
  SCORE,
  scoreMeasures,
  type Tally,
} from "./tally.ts";

export function summarise(tally: Tally = {}): Quality {
  const count = (measure: string): number => momentsOf(tally, measure)[0];
  const sum = (measure: string): number => momentsOf(tally, measure)[1];
  const mean = (measure: string): number | null => meanOf(momentsOf(tally, measure));
  const [p50 = null, p95 = null, p99 = null] = latencyPercentiles(tally, [0.5, 0.95, 0.99]);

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
    scores: scoreMeasures(tally).map((measure) => ({
      name: measure.slice(SCORE.length),
      count: count(measure),
      mean: sum(measure) / count(measure),
    })),
  };
}
