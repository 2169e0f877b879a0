import { z } from "zod";

const measured = z.number().nullable();

/** A figure is null when nothing was measured. */
export const quality = z.object({
  executions: z.int(),
  running: z.int(),
  succeeded: z.int(),
  failed: z.int(),
  abandoned: z.int(),
  successRate: measured.describe("Of those that are no longer running."),
  validated: z.int().describe("Those for which at least one rule was evaluated."),
  validationRate: measured.describe("The share of `validated` that failed no rule."),
  latencyMs: z.object({ p50: measured, p95: measured, p99: measured }),
  tokens: z.object({ input: z.number(), output: z.number(), mean: measured }),
  scores: z.array(z.object({ name: z.string(), count: z.int(), mean: z.number() })),
});
export type Quality = z.infer<typeof quality>;

const sample = z.object({ value: measured, samples: z.int() });

export const comparedMeasure = z.object({
  measure: z.string().describe("successRate, validationRate, latencyMs, tokens or score:<name>."),
  base: sample,
  candidate: sample,
  difference: measured.describe("The candidate's value less the base's."),
  interval: z
    .object({ low: z.number(), high: z.number() })
    .nullable()
    .describe("The difference's 99% interval; null with too few samples."),
  verdict: z.enum(["better", "worse", "inconclusive"]),
});
export type ComparedMeasure = z.infer<typeof comparedMeasure>;
