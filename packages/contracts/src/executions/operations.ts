import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { problemDetails } from "../problem.ts";
import { sessionId } from "../selection/operations.ts";
import { usage } from "../selection/usage.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { skillOwnership } from "../skills/info.ts";
import { reference, skillName } from "../skills/reference.ts";
import {
  after,
  nextCursor,
  pageRequest,
  position,
  shortText,
  timestamp,
  total,
} from "../values.ts";
import { execution, executionStatus, validationResult } from "./execution.ts";
import { comparedMeasure, quality } from "./quality.ts";
import {
  executionId,
  finishPayloads,
  finishReport,
  startPayloads,
  startReport,
  traceId,
} from "./reports.ts";

const moment = z.iso.datetime({ offset: true });
const days = z.int().min(1).max(366).default(30).describe("UTC days to cover, today included.");
const traceparent = z.string().optional().describe("The request's own unless given.");
const byId = z.strictObject({ executionId });

const batchedReport = z.discriminatedUnion("kind", [
  startReport.extend({ kind: z.literal("start"), executionId, traceparent }),
  finishReport.extend({ kind: z.literal("finish"), traceparent }),
]);
export type BatchedReport = z.input<typeof batchedReport>;

const receipt = z.object({
  executionId: z.string(),
  ref: z.string(),
  status: executionStatus,
  validation: validationResult.optional(),
});
export type Receipt = z.infer<typeof receipt>;

const violation = z.object({ rule: z.string(), message: z.string() });
export type Violation = z.infer<typeof violation>;

export const executionOperations = defineOperations("registry", {
  startExecution: {
    summary: "Record that a runtime begins to run a skill. Inputs must meet its contract.",
    scope: "runtime",
    http: { method: "POST", path: "/executions", status: 201 },
    maxBytes: limits.executionBytes,
    input: startReport.extend({ after }),
    output: execution,
  },
  finishExecution: {
    summary: "Record and validate the outcome of an execution. The first finish stands.",
    scope: "runtime",
    http: { method: "POST", path: "/executions/{executionId}/finish" },
    maxBytes: limits.executionBytes,
    input: finishReport.extend({ after }),
    output: execution,
  },
  recordExecutions: {
    summary: "Record many starts and finishes at once. Each is accepted or refused by itself.",
    scope: "runtime",
    http: { method: "POST", path: "/executions/batch" },
    maxBytes: limits.executionBytes,
    input: z.strictObject({
      reports: z.array(batchedReport).max(limits.executionsPerBatch),
      after,
    }),
    output: z.object({
      results: z.array(z.union([receipt, z.object({ problem: problemDetails })])),
      position: position.describe("The catalogue position that references were resolved at."),
    }),
  },
  scoreExecution: {
    summary: "Score an execution or an artifact. A later score of the same name replaces it.",
    scope: "runtime",
    http: { method: "POST", path: "/scores" },
    input: z
      .strictObject({
        executionId: executionId.optional().describe("The artifact's last producer unless given."),
        artifact: shortText.optional(),
        name: z.string().regex(/^[\w.-]{1,64}$/, "must be 1 to 64 letters, digits or . _ -"),
        value: z.number().min(-1e6).max(1e6).describe("Higher is better."),
      })
      .refine((score) => score.executionId ?? score.artifact, "Give executionId or artifact."),
    output: execution,
  },
  getExecution: {
    summary: "Read an execution, without its payloads.",
    scope: "viewer",
    http: { method: "GET", path: "/executions/{executionId}" },
    input: byId,
    output: execution,
  },
  listExecutions: {
    summary: "Find executions, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/executions" },
    input: z.strictObject({
      skill: reference.optional().describe("A name for every version, or a reference for one."),
      agent: skillName.optional(),
      traceId: traceId.optional(),
      parentExecutionId: shortText.optional(),
      session: sessionId.optional(),
      artifact: shortText.optional(),
      status: executionStatus.optional(),
      ...ownershipFilter.shape,
      since: moment.optional().describe("Started at this time or later."),
      until: moment.optional().describe("Started before this time."),
      ...pageRequest,
    }),
    output: z.object({ executions: z.array(execution), nextCursor }),
  },
  getExecutionPayloads: {
    summary: "Read an execution's inputs, outputs, calls, error and validation messages.",
    scope: "operator",
    http: { method: "GET", path: "/executions/{executionId}/payloads" },
    input: byId,
    output: z.object({
      start: startPayloads.optional().describe("Absent once expired or erased."),
      finish: finishPayloads.extend({ violations: z.array(violation) }).optional(),
    }),
  },
  eraseExecutionPayloads: {
    summary: "Erase an execution's payloads for good, with any that it has yet to report.",
    scope: "admin",
    http: { method: "DELETE", path: "/executions/{executionId}/payloads" },
    input: byId,
    output: execution,
  },
  eraseSessionPayloads: {
    summary: "Erase the payloads of a session's executions. Deleting the session does this too.",
    scope: "runtime",
    http: { method: "DELETE", path: "/sessions/{session}/payloads" },
    timeoutMs: 120_000,
    input: z.strictObject({ session: sessionId }),
    output: z.object({ executions: z.int().describe("How many executions name the session.") }),
  },
  listSkillStats: {
    summary: "Sum up the quality of each skill in use, and list those never selected.",
    scope: "viewer",
    http: { method: "GET", path: "/stats" },
    input: z.strictObject({ days, ...ownershipFilter.shape }),
    output: z.object({
      skills: z.array(z.object({ name: z.string(), ...usage.shape, ...quality.shape })),
      neverSelected: z.array(z.string()),
      daily: z.array(z.object({ day: z.iso.date(), ...quality.shape })),
    }),
  },
  listUnusedSkills: {
    summary: "List the active skills that were never selected or loaded by a model, oldest first.",
    scope: "viewer",
    http: { method: "GET", path: "/unused-skills" },
    input: z.strictObject({ ...ownershipFilter.shape, ...pageRequest }),
    output: z.object({
      skills: z.array(skillOwnership.extend({ createdAt: timestamp, ...usage.shape })),
      total,
      hasTraffic: z
        .boolean()
        .describe("False until any skill of the tenant is selected or offered."),
      nextCursor,
    }),
  },
  getSkillStats: {
    summary: "Sum up a skill's quality by version, newest first, and by day.",
    scope: "viewer",
    http: { method: "GET", path: "/stats/{name}" },
    input: z.strictObject({ name: skillName, days }),
    output: z.object({
      name: z.string(),
      versions: z.array(
        z.object({ number: z.int(), semver: z.string(), ...usage.shape, ...quality.shape }),
      ),
      daily: z
        .array(z.object({ day: z.iso.date(), number: z.int(), ...quality.shape }))
        .describe("One entry for each day and version that had executions."),
    }),
  },
  compareQuality: {
    summary: "Say whether one version's executions went better than another's, beyond noise.",
    scope: "viewer",
    http: { method: "GET", path: "/quality-comparison" },
    input: z.strictObject({ base: reference, candidate: reference, days }),
    output: z.object({
      base: z.string(),
      candidate: z.string(),
      measures: z.array(comparedMeasure),
    }),
  },
});
