import type { Execution } from "@skillplane/contracts";

/** Enough of a set of numbers to give its size, mean and variance. */
export type Moments = [count: number, sum: number, sumOfSquares: number];

/**
 * The sums of a set of executions, by measure. Rollups can be added and subtracted, so a day's is
 * updated as its executions change, and a month's is the sum of its days.
 */
export type Rollup = Record<string, Moments>;

/** Latency is counted in buckets that each reach this much further than the last. */
const BUCKET_GROWTH = 1.04;
const MIN_LATENCY_MS = 0.01;
const BUCKET = "bucket:";
export const SCORE = "score:";

export function rollupOf({ status, outcome, scores }: Execution): Rollup {
  const rollup: Rollup = {};
  const observe = (measure: string, value: number): void => {
    rollup[measure] = [1, value, value * value];
  };

  observe(status, 1);
  if (status !== "running") observe("successRate", Number(status === "succeeded"));
  if (outcome) {
    const { durationMs, tokens, validation } = outcome;
    observe("latencyMs", durationMs);
    observe(BUCKET + bucketOf(durationMs), durationMs);
    if (validation.status !== "not_evaluated") {
      observe("validationRate", Number(validation.status !== "failed"));
    }
    if (tokens) {
      observe("tokens", tokens.input + tokens.output);
      observe("inputTokens", tokens.input);
      observe("outputTokens", tokens.output);
    }
  }
  // The artifacts of one run are not independent samples, so their scores count as one.
  for (const name of new Set(scores.map((score) => score.name))) {
    const alike = scores.filter((score) => score.name === name);
    observe(SCORE + name, alike.reduce((sum, { value }) => sum + value, 0) / alike.length);
  }
  return rollup;
}

export function addTo(total: Rollup, part: Rollup, sign: 1 | -1 = 1): Rollup {
  for (const [measure, [count, sum, squares]] of Object.entries(part)) {
    const moments = momentsOf(total, measure);
    total[measure] = [
      moments[0] + sign * count,
      moments[1] + sign * sum,
      moments[2] + sign * squares,
    ];
  }
  return total;
}

export function momentsOf(rollup: Rollup, measure: string): Moments {
  return rollup[measure] ?? [0, 0, 0];
}

export function meanOf([count, sum]: Moments): number | null {
  return count > 0 ? sum / count : null;
}

export function scoreMeasures(rollup: Rollup): string[] {
  return Object.keys(rollup)
    .filter((measure) => measure.startsWith(SCORE))
    .sort();
}

/** By nearest rank. Each answer is the mean of its bucket, and so within 4% of the true value. */
export function latencyPercentiles(rollup: Rollup, shares: readonly number[]): (number | null)[] {
  const buckets = Object.entries(rollup)
    .filter(([measure, [count]]) => measure.startsWith(BUCKET) && count > 0)
    .map(([, [count, sum]]) => ({ count, mean: sum / count }))
    .sort((a, b) => a.mean - b.mean);
  const [total] = momentsOf(rollup, "latencyMs");

  return shares.map((share) => {
    let reached = 0;
    for (const { count, mean } of buckets) {
      reached += count;
      if (reached >= share * total) return mean;
    }
    return null;
  });
}

function bucketOf(durationMs: number): number {
  return Math.floor(Math.log(Math.max(durationMs, MIN_LATENCY_MS)) / Math.log(BUCKET_GROWTH));
}
