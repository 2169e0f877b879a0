import { z } from "zod";
import { timestamp } from "../values.ts";

export const executionStatus = z.enum(["running", "succeeded", "failed", "abandoned"]);
export type ExecutionStatus = z.infer<typeof executionStatus>;

const ruleResult = z.object({
  rule: z.string(),
  status: z.enum(["passed", "failed", "not_evaluated"]),
});
export type RuleResult = z.infer<typeof ruleResult>;

export const validationResult = z.object({
  status: z
    .enum(["passed", "failed", "incomplete", "not_evaluated"])
    .describe("`incomplete`: no rule failed, and only some were evaluated."),
  rules: z.array(ruleResult),
});
export type ValidationResult = z.infer<typeof validationResult>;

/** What is known when an execution starts. */
export const executionStart = z.object({
  executionId: z.string(),
  skill: z.string(),
  version: z.object({ number: z.int(), semver: z.string(), digest: z.string() }),
  agent: z.string(),
  traceId: z.string(),
  parentExecutionId: z.string().optional(),
  session: z.string().optional(),
  selectionId: z.string().optional(),
  startedAt: timestamp,
  deadline: timestamp.describe("When it is marked abandoned, unless it has finished."),
});

export const executionOutcome = z.object({
  finishedAt: timestamp,
  durationMs: z.number(),
  errorType: z.string().optional(),
  modelCalls: z.int(),
  toolCalls: z.int(),
  tokens: z.object({ input: z.int(), output: z.int() }).optional(),
  artifacts: z.array(z.string()).describe("The ids of what it produced."),
  validation: validationResult,
});
export type ExecutionOutcome = z.infer<typeof executionOutcome>;

export const executionScore = z.object({
  name: z.string(),
  value: z.number(),
  artifact: z.string().optional(),
});
export type ExecutionScore = z.infer<typeof executionScore>;

/** One run of a version. It holds ids and numbers, and none of an end user's text. */
export const execution = z.object({
  ...executionStart.shape,
  tenant: z.string(),
  ref: z.string(),
  status: executionStatus,
  outcome: executionOutcome.optional(),
  scores: z.array(executionScore),
  erased: z.boolean().describe("Whether an admin erased its payloads."),
});
export type Execution = z.infer<typeof execution>;
