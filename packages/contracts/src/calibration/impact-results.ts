import { z } from "zod";
import { scorerId } from "../selection/plan.ts";
import { caseResult, overlap, runChanges, scenario } from "./scenarios.ts";

const alsoFiring = z.object({
  skill: z.string(),
  results: z.array(caseResult).describe("One for each message that newly loads it."),
  outOf: z.int().describe("How many of the messages should select other skills, and not this one."),
});
export type AlsoFiring = z.infer<typeof alsoFiring>;

/** What a change does to the scenarios of all skills. */
export const impact = runChanges.extend({
  alsoFires: z
    .array(alsoFiring)
    .describe("The skills that newly load for messages that should select another. No regression."),
});
export type Impact = z.infer<typeof impact>;

/** A catalogue, compared with what a change to any number of its skills would make of it. */
export const comparison = z.object({
  scorer: scorerId,
  totals: z
    .object({
      scenarios: z.int(),
      passed: z.int(),
      offered: z.int().describe("The passes in which a wanted skill is offered, and not loaded."),
      savedByExample: z.int().describe("The passes that would fail without their own example."),
    })
    .describe("Of all skills' scenarios, after the change."),
  results: z.array(caseResult),
  changes: impact,
  removed: z
    .array(scenario)
    .describe("The scenarios that a skill which still exists loses, or labels otherwise."),
  dropped: z
    .array(z.object({ skill: z.string(), scenarios: z.int() }))
    .describe("The skills that go, and how many scenarios go with each."),
  overlaps: z.array(overlap).describe("The rivals of the new and edited skills."),
});
export type Comparison = z.infer<typeof comparison>;
