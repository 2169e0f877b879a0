import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { userMessage } from "../selection/operations.ts";
import { reason, scorerId } from "../selection/plan.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { skillOwnership } from "../skills/info.ts";
import { reference, skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, shortText, text, total } from "../values.ts";
import { reportedCase, runHead, runKind, skillLifecycle, testRun, workspace } from "./runs.ts";
import { scenarioInputs } from "./scenario-operations.ts";
import { selectionResult } from "./scenarios.ts";

/** For operations that may first have to index a large catalogue. */
export const SLOW_MS = 120_000;

export const callerLabels = z
  .record(shortText, text.max(256))
  .refine((labels) => Object.keys(labels).length <= 16, "must have at most 16 keys")
  .default({})
  .describe("The caller's own references, such as a commit. They are only stored.");

export const messageVerdict = z.object({
  selected: z.boolean().describe("True when the skill is loaded, and not when it is only offered."),
  ...selectionResult.shape,
  score: z.number(),
  why: z.string(),
  reasons: z.array(reason),
});
export type MessageVerdict = z.infer<typeof messageVerdict>;

export const runOperations = defineOperations("calibration", {
  testRender: {
    summary: "Render a version with variables, beside its original. No run is stored.",
    scope: "viewer",
    http: { method: "POST", path: "/skills/{ref}/test-render" },
    input: z.strictObject({
      ref: reference,
      variables: z.record(z.string(), z.unknown()).default({}),
    }),
    output: z.object({
      ref: z.string(),
      summary: z.string(),
      original: z.string(),
      content: z.string(),
      detected: z.array(z.string()).describe("Every variable, in order of first use."),
      filled: z.record(z.string(), z.string()).describe("The text that each one was filled with."),
      unknown: z.array(z.string()).describe("Variables with no value, left as they were."),
    }),
  },
  testSelection: {
    summary: "Say whether a message selects a version among the whole catalogue. No run is stored.",
    scope: "viewer",
    http: { method: "POST", path: "/skills/{ref}/test-selection" },
    timeoutMs: SLOW_MS,
    input: z.strictObject({ ref: reference, message: userMessage }),
    output: messageVerdict.extend({ ref: z.string(), scorer: scorerId }),
  },
  startRun: {
    summary: "Run a version's scenarios against the whole catalogue, and store the run.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{ref}/runs", status: 201 },
    timeoutMs: SLOW_MS,
    maxBytes: limits.scenarioFileBytes,
    input: z.strictObject({
      ref: reference,
      kind: runKind.default("scenario"),
      scenarios: scenarioInputs.optional().describe("Run these in place of the stored ones."),
      labels: callerLabels,
    }),
    output: testRun,
  },
  reportRun: {
    summary: "Store a run whose verdicts a client computed.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/reported-runs", status: 201 },
    maxBytes: limits.scenarioFileBytes,
    input: z.strictObject({
      name: skillName,
      version: z.int().min(1).optional(),
      kind: runKind.default("scenario"),
      results: z.array(reportedCase).min(1).max(limits.scenariosPerSkill),
      labels: callerLabels,
    }),
    output: testRun,
  },
  listRuns: {
    summary: "List runs, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/runs" },
    input: z.strictObject({ name: skillName.optional(), kind: runKind.optional(), ...pageRequest }),
    output: z.object({ runs: z.array(runHead), nextCursor }),
  },
  getRun: {
    summary: "Read a run's cases, and its regressions and fixes against the baseline.",
    scope: "viewer",
    http: { method: "GET", path: "/runs/{id}" },
    input: z.strictObject({ id: shortText }),
    output: testRun,
  },
  pinBaseline: {
    summary: "Make one of a skill's runs the one that the others are compared with.",
    scope: "operator",
    http: { method: "PUT", path: "/skills/{name}/baseline" },
    input: z.strictObject({ name: skillName, run: shortText, ...etagInput }),
    output: runHead.extend(etagOutput),
  },
  getWorkspace: {
    summary: "Read a skill's lifecycle, latest run, baseline and bind target.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/workspace" },
    input: z.strictObject({ name: skillName }),
    output: workspace,
  },
  listFailingSkills: {
    summary: "List by name the active skills whose latest run did not pass whole.",
    scope: "viewer",
    http: { method: "GET", path: "/failing-skills" },
    input: z.strictObject({ ...ownershipFilter.shape, ...pageRequest }),
    output: z.object({
      skills: z.array(skillOwnership.extend({ run: runHead })),
      total,
      untested: z
        .int()
        .describe('How many skills are at "Has scenarios", with no run to judge by.'),
      nextCursor,
    }),
  },
  listLifecycles: {
    summary: "Read the lifecycle of many skills at once. Unknown names are left out.",
    scope: "viewer",
    http: { method: "POST", path: "/lifecycles" },
    input: z.strictObject({
      names: z.array(skillName).optional().describe("Every active one, unless given."),
    }),
    output: z.object({
      skills: z.array(
        z.object({
          name: z.string(),
          lifecycle: skillLifecycle,
          scenarios: z.int(),
          problems: z
            .array(z.string())
            .optional()
            .describe("One for each scenario file that is unreadable, if any is."),
        }),
      ),
    }),
  },
});
