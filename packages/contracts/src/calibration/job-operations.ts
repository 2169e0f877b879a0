import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, position, shortText, text } from "../values.ts";
import { calibrationJob, jobStatus, listedJob, optimiser, reviewDecision } from "./jobs.ts";
import { callerLabels, SLOW_MS } from "./run-operations.ts";

const id = shortText;
const notes = text.trim().max(10_000).default("");

export const jobOperations = defineOperations("calibration", {
  calibrate: {
    summary: "Queue a job that tunes a skill's newest version, and return at once.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/calibrate", status: 201 },
    input: z.strictObject({
      name: skillName,
      notes: notes.describe("What the model optimiser should change in the content."),
      optimiser: optimiser.optional().describe("Both, where a model is configured, unless given."),
      labels: callerLabels,
    }),
    output: calibrationJob,
  },
  calibrateAll: {
    summary:
      "Queue a job that tunes, as one candidate, all that the caller may change. A configured model drafts examples for the skills that have none.",
    scope: "operator",
    http: { method: "POST", path: "/jobs", status: 201 },
    input: z.strictObject({
      notes: notes.describe("What the model should know when it drafts examples."),
      optimiser: optimiser.extract(["built-in"]).optional().describe("Do not use the model."),
      budget: z
        .int()
        .min(1)
        .optional()
        .describe("The most tokens for the model, up to the server's limit."),
      labels: callerLabels,
    }),
    output: calibrationJob,
  },
  listJobs: {
    summary: "List calibration jobs, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/jobs" },
    input: z.strictObject({
      name: skillName.optional(),
      status: jobStatus.optional(),
      ...ownershipFilter.shape,
      ...pageRequest,
    }),
    output: z.object({ jobs: z.array(listedJob), nextCursor }),
  },
  getJob: {
    summary: "Read a job: its progress, and then its diagnosis and candidate.",
    scope: "viewer",
    http: { method: "GET", path: "/jobs/{id}" },
    input: z.strictObject({ id }),
    output: calibrationJob,
  },
  applyJob: {
    summary:
      "Apply a candidate, as one new version of each skill that it changes. Read the job's `warnings` first: a version keeps any reported words for good.",
    scope: "operator",
    http: { method: "POST", path: "/jobs/{id}/apply" },
    timeoutMs: SLOW_MS,
    input: z.strictObject({ id }),
    output: calibrationJob.extend({ position }),
  },
  reviewJob: {
    summary: "Approve a candidate without applying it, reject it, or ask for another.",
    scope: "operator",
    http: { method: "POST", path: "/jobs/{id}/reviews", status: 201 },
    input: z.strictObject({ id, decision: reviewDecision, notes }),
    output: calibrationJob,
  },
  cancelJob: {
    summary: "Cancel a job that is queued or running.",
    scope: "operator",
    http: { method: "POST", path: "/jobs/{id}/cancel" },
    input: z.strictObject({ id }),
    output: calibrationJob,
  },
});
