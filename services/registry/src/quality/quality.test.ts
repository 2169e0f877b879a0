import type { Execution } from "@skillplane/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "./comparison.ts";
import { addTo, type Rollup, rollupOf } from "./rollup.ts";
import { summarise } from "./summary.ts";

function rollupOfRuns(durations: number[]): Rollup {
  const runs = durations.map((durationMs) => ({
    status: "succeeded",
    scores: [],
    outcome: { durationMs, validation: { status: "passed" } },
  }));
  return (runs as unknown as Execution[]).reduce((sum, run) => addTo(sum, rollupOf(run)), {});
}

const rate = (successes: number, count: number): Rollup => ({
  successRate: [count, successes, successes],
});
const latency = (base: number[], candidate: number[]) =>
  compare(rollupOfRuns(base), rollupOfRuns(candidate)).find(
    ({ measure }) => measure === "latencyMs",
  );

test("percentiles are within 4% of the exact ones", () => {
  const durations = fc.array(fc.integer({ min: 1, max: 10_000_000 }), {
    minLength: 1,
    size: "large",
  });
  const property = fc.property(durations, (values) => {
    const sorted = values.toSorted((a, b) => a - b);
    const { p50, p95, p99 } = summarise(rollupOfRuns(values)).latencyMs;
    for (const [share, found] of [
      [0.5, p50],
      [0.95, p95],
      [0.99, p99],
    ] as [number, number][]) {
      const exact = sorted[Math.ceil(share * sorted.length) - 1] as number;
      expect(Math.abs(found / exact - 1)).toBeLessThanOrEqual(0.04);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});

test.each([
  [rate(5, 5), rate(3, 5), "inconclusive"],
  [rate(500, 500), rate(300, 500), "worse"],
  [rate(300, 500), rate(500, 500), "better"],
  [rate(500, 500), {}, "inconclusive"],
])("from %j to %j is %s", (base, candidate, verdict) => {
  expect(compare(base, candidate)[0]?.verdict).toBe(verdict);
});

test("a mean needs thirty runs a side, and lower latency is better", () => {
  const runs = (length: number, from: number) => Array.from({ length }, (_, at) => from + at);

  expect(latency(runs(29, 900), runs(50, 100))).toMatchObject({
    interval: null,
    verdict: "inconclusive",
  });
  expect(latency(runs(30, 900), runs(30, 100))).toMatchObject({
    difference: -800,
    verdict: "better",
  });
  expect(latency(Array(30).fill(0.1), Array(70).fill(0.1))?.verdict).toBe("inconclusive");
});

test("two versions that do equally well seldom get a verdict", () => {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 1, max: 1000 })), {
    seed: 6,
    numRuns: 40_000,
  });
  const successes = (values: number[]) => rate(values.filter((value) => value <= 900).length, 40);
  const skewed = (values: number[]) => values.map((value) => -100 * Math.log(value / 1001));

  const verdicts = Array.from({ length: 500 }).flatMap(() => {
    const [base, candidate] = [draws.splice(-40), draws.splice(-40)];
    return [
      compare(successes(base), successes(candidate))[0],
      latency(skewed(base), skewed(candidate)),
    ];
  });

  expect(verdicts.filter((each) => each?.verdict !== "inconclusive").length).toBeLessThan(20);
});
