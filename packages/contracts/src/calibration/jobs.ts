import { z } from "zod";
import { timestamp } from "../values.ts";
import { calibrationOutcome, caseResult, storedScorer } from "./scenarios.ts";

export const jobStage = z.enum(["evidence", "diagnosis", "candidate", "evaluation"]);
export type JobStage = z.infer<typeof jobStage>;

/** A job is `proposed` while its candidate waits for a person, and `completed` if it found none. */
export const jobStatus = z.enum([
  "queued",
  "running",
  "proposed",
  "applied",
  "rejected",
  "completed",
  "failed",
  "cancelled",
]);
export type JobStatus = z.infer<typeof jobStatus>;

export const optimiser = z.enum(["built-in", "model"]);
export type Optimiser = z.infer<typeof optimiser>;

export const reviewDecision = z.enum(["approve", "reject", "request_changes"]);
export type ReviewDecision = z.infer<typeof reviewDecision>;

export const jobRequest = z.object({
  id: z.string(),
  skill: z.string().nullable().describe("Null when all skills are tuned together."),
  teams: z
    .array(z.string())
    .optional()
    .describe("Limits a job for all skills to these teams' skills and those of no team."),
  skills: z
    .array(z.string())
    .optional()
    .describe("Limits a job for all skills to these. The policy queues one for new skills."),
  budget: z.int().optional().describe("The most tokens for the model, if a budget was asked for."),
  host: z.string().describe("The hidden host, `skill::<name>`."),
  item: z
    .object({ id: z.string(), status: z.literal("verified"), notes: z.string() })
    .describe("The verification item: what the operator asked to have looked at."),
  optimiser: optimiser.nullable().describe("The only one to use, if one was asked for."),
  labels: z.record(z.string(), z.string()),
});

export const appliedVersions = z.array(z.object({ name: z.string(), number: z.int() }));

/** What a model wrote for one skill: its examples, and the scenarios that judge them. */
export const exampleDraft = z.object({
  examples: z.array(z.string()),
  shouldSelect: z.array(z.string()),
  shouldNot: z.array(z.string()),
});
export type ExampleDraft = z.infer<typeof exampleDraft>;

const draftingProgress = z.object({
  skills: z.int().describe("How many have no examples."),
  drafted: z.int().describe("How many of those have a draft by now."),
  reused: z.int().describe("How many of the drafts come from an earlier job or attempt."),
  failed: z.int().describe("For how many skills the model gave no usable answer."),
  budget: z.int().describe("The most tokens that the job may use."),
});
export type DraftingProgress = z.infer<typeof draftingProgress>;

const jobHead = jobRequest.extend({
  status: jobStatus,
  stages: z.array(z.object({ stage: jobStage, at: timestamp })).describe("Of this attempt so far."),
  round: z.int().describe("From 1. A request for changes starts the next."),
  attempts: z.int().describe("How often a worker has started this round."),
  why: z.string().nullable().describe("Why it failed, or has no candidate."),
  tokens: z.int().describe("What the model has used."),
  drafting: draftingProgress.optional().describe("Present if this attempt drafts examples."),
  reviews: z.array(
    z.object({
      id: z.string(),
      decision: reviewDecision,
      notes: z.string(),
      by: z.string(),
      at: timestamp,
    }),
  ),
  applied: z.object({ versions: appliedVersions, by: z.string(), at: timestamp }).nullable(),
  traceId: z.string().nullable(),
  createdBy: z.string(),
  createdAt: timestamp,
  updatedAt: timestamp,
});
export type JobHead = z.infer<typeof jobHead>;

const cases = z.array(caseResult);

const jobResult = z.object({
  faults: z.array(z.object({ skill: z.string(), missed: cases, misfired: cases, stolen: cases })),
  outcome: calibrationOutcome,
  optimiser: optimiser.describe("Whose outcome this is."),
  scorer: storedScorer,
  remarks: z.array(z.string()).describe("The model's rationale, or why it was of no use."),
  reports: z
    .array(z.string())
    .optional()
    .describe("The ids of the scenarios from reports whose words the changes may hold."),
  erased: z
    .literal(true)
    .optional()
    .describe("One of those scenarios was removed, and the changes and remarks with it."),
});
export type JobResult = z.infer<typeof jobResult>;

export const listedJob = jobHead.extend({
  gated: z
    .array(z.object({ ref: z.string(), whyGated: z.string() }))
    .describe("The versions that applying it made, and that the release gate has not released."),
});
export type ListedJob = z.infer<typeof listedJob>;

export const calibrationJob = listedJob.extend({
  result: jobResult.nullable().describe("Null until this round has ended."),
  warnings: z.array(z.string()).describe("What to know before applying the candidate."),
  readsNotes: z.boolean().describe("Whether a model would read the notes of another round."),
});
export type CalibrationJob = z.infer<typeof calibrationJob>;

export function isOutstanding({ status }: { status: JobStatus }): boolean {
  return status === "queued" || status === "running";
}
