import { z } from "zod";
import { bindingTarget } from "../agents/binding.ts";
import { etagOutput } from "../preconditions.ts";
import { scorerId } from "../selection/plan.ts";
import { skillStatus } from "../skills/info.ts";
import { shortText, text, timestamp } from "../values.ts";
import { ownExampleResult, scenario, selectionResult, storedScorer } from "./scenarios.ts";

/** A run of kind `scenario` holds cases of both other kinds. */
export const runKind = z.enum(["render", "selection", "scenario"]);
export type RunKind = z.infer<typeof runKind>;

/** A case as a client that ran it reports it. */
export const reportedCase = z.strictObject({
  name: shortText,
  verdict: z.enum(["pass", "partial", "fail"]),
  score: z.number().min(0).max(1),
  why: text.default(""),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  error: text.optional(),
  durationMs: z.number().min(0).optional(),
});

const runCase = z.object({
  ...reportedCase.shape,
  name: z.string().describe("For a scenario, its message or its expected text."),
  scenario: scenario.optional().describe("Absent from a reported run."),
  ...selectionResult.partial().shape,
  matchScore: z.number().optional().describe("The skill's score for the message."),
  ...ownExampleResult.shape,
});
export type RunCase = z.infer<typeof runCase>;

export const runFacts = z.object({
  id: z.string(),
  skill: z.string(),
  version: z.int().nullable().describe("Null when a reported run names none."),
  kind: runKind,
  reported: z.boolean().describe("True when a client gave the verdicts, not the server."),
  scorer: storedScorer.describe("Absent from a reported run, and from one that 0.1.0 made."),
  catalogueEvent: z.string().nullable().describe("The last catalogue event that the run saw."),
  total: z.int(),
  passed: z.int(),
  partial: z.int(),
  failed: z.int(),
  score: z.number().describe("The mean of the cases' scores."),
  labels: z.record(z.string(), z.string()),
});

export const runHead = runFacts.extend({ createdBy: z.string(), createdAt: timestamp });
export type RunHead = z.infer<typeof runHead>;

const caseChanges = z.array(z.object({ before: runCase, after: runCase }));
const baselineChanges = z.object({ run: z.string(), regressions: caseChanges, fixes: caseChanges });
export type BaselineChanges = z.infer<typeof baselineChanges>;

export const testRun = runHead.extend({
  results: z.array(runCase),
  baseline: baselineChanges
    .nullable()
    .describe("Against the run that is pinned now, if any is, and the same scorer made it."),
  ignoredBaseline: runHead
    .pick({ id: true, scorer: true, reported: true })
    .optional()
    .describe("The pinned run, when it is not compared because another scorer made it."),
});
export type TestRun = z.infer<typeof testRun>;

export const skillLifecycle = z.enum(["Draft", "Has scenarios", "Tested", "Calibrated", "Bound"]);
export type SkillLifecycle = z.infer<typeof skillLifecycle>;

export const workspace = z.object({
  skill: z.string(),
  version: z.int(),
  status: skillStatus,
  category: z.string().nullable(),
  lifecycle: skillLifecycle,
  scenarios: z.int(),
  latestRun: runHead.nullable(),
  baseline: runHead.nullable(),
  scorer: scorerId.describe("The scorer of new runs. They are compared only with its baselines."),
  boundTo: bindingTarget.nullable().describe("The latest binding."),
  host: z.string().nullable().describe("The hidden host of its jobs, once it has had one."),
  ...etagOutput,
});
