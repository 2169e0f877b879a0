import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { scorerId } from "../selection/plan.ts";
import { requestBytesFor, wireSkill } from "../skills/files.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { skillOwnership } from "../skills/info.ts";
import { authoredFiles } from "../skills/operations.ts";
import { reference, skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, shortText, timestamp } from "../values.ts";
import { comparison, impact } from "./impact-results.ts";
import { messageVerdict, SLOW_MS } from "./run-operations.ts";
import { contest, overlap, scenarioText, storedScorer } from "./scenarios.ts";

const versionImpact = z.object({
  name: z.string(),
  number: z.int(),
  passed: z.boolean().describe("No scenario regresses, model-labelled ones aside."),
  ...impact.shape,
});
export type VersionImpact = z.infer<typeof versionImpact>;

const impactCheck = z.object({
  id: z.string(),
  catalogueEvent: z.string().nullable().describe("The last catalogue event that it saw."),
  scorer: storedScorer,
  checkedAt: timestamp,
  passed: z.int().describe("How many versions passed."),
  failed: z.int(),
});
export type ImpactCheck = z.infer<typeof impactCheck>;

const changedSkill = wireSkill.extend({
  renamedFrom: skillName.optional().describe("The skill that it replaces, scenarios included."),
});

const PREVIEW_TIMEOUT_MS = 10 * 60_000;

export const impactOperations = defineOperations("calibration", {
  previewDraft: {
    summary: "Try an unsaved skill, or an edit of a skill's newest version, on the catalogue.",
    scope: "viewer",
    http: { method: "POST", path: "/drafts/preview" },
    timeoutMs: SLOW_MS,
    maxBytes: 8 * limits.skillMdBytes,
    input: z.strictObject({
      name: skillName,
      ...authoredFiles.omit({ resources: true }).partial().shape,
      messages: z.array(scenarioText).max(200).default([]),
      impact: z.boolean().default(true).describe("False skips the scenarios, for a quick answer."),
    }),
    output: z.object({
      messages: z.array(messageVerdict.extend({ message: z.string() })),
      overlaps: z.array(overlap).describe("The skills that it would compete with."),
      impact: impact.nullable().describe("The scenarios, of any skill, that it changes."),
      scorer: scorerId,
    }),
  },
  previewChange: {
    summary: "Compare the catalogue with what some uploads and archivings would make of it.",
    // It writes nothing, but its upload and its ten minutes are too much to give every viewer.
    scope: "operator",
    forSources: true,
    http: { method: "POST", path: "/changes/preview" },
    timeoutMs: PREVIEW_TIMEOUT_MS,
    maxBytes: requestBytesFor(limits.uploadBytes),
    input: z.strictObject({
      skills: z
        .array(changedSkill)
        .max(limits.previewSkills)
        .default([])
        .describe("New and edited skills. Only `SKILL.md`, `agents/` and scenario files matter."),
      gzip: z.boolean().default(false).describe("Each file was gzipped, so that more fit."),
      archive: z.array(skillName).max(limits.previewSkills).default([]),
      allowRemoved: z
        .boolean()
        .default(false)
        .describe("Do not run the scenarios that the change removes or relabels."),
    }),
    output: comparison.extend({
      results: comparison.shape.results.describe("Only those of the uploaded skills' scenarios."),
      problems: z.array(z.string()).describe("The uploaded scenario files that cannot be read."),
    }),
  },
  listOverlaps: {
    summary: "List the pairs of skills that compete for the same messages, the closest first.",
    scope: "viewer",
    http: { method: "GET", path: "/overlaps" },
    timeoutMs: SLOW_MS,
    input: z.strictObject({
      name: skillName.optional().describe("Only the pairs with this skill."),
      ...ownershipFilter.shape,
      contests: z
        .boolean()
        .default(false)
        .describe("Try each pair's own messages. A page then holds at most 30 pairs."),
      ...pageRequest,
    }),
    output: z.object({
      overlaps: z.array(
        overlap.extend({
          ownership: z
            .array(skillOwnership)
            .describe("The team and the source of each of the two."),
          contest: contest.optional(),
        }),
      ),
      total: z.int(),
      nextCursor,
      scorer: scorerId,
      warnings: z.array(z.string()).describe("Why only words were compared, if the encoder is on."),
    }),
  },
  getImpact: {
    summary: "Read the latest impact check of a version. A bare name means the newest version.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{ref}/impact" },
    input: z.strictObject({ ref: reference }),
    output: z.object({
      ref: z.string(),
      gated: z.boolean(),
      needsCheck: z.boolean().describe("Whether it is gated until it passes."),
      status: z
        .enum(["pending", "passed", "failed", "unchecked"])
        .describe("`unchecked`: it was superseded, overridden or archived before its check."),
      why: z.string().optional().describe("Why a pending check cannot run, and the fix."),
      check: impactCheck.nullable(),
      ...impact.shape,
    }),
  },
  listImpactChecks: {
    summary: "List impact checks, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/impact-checks" },
    input: z.strictObject(pageRequest),
    output: z.object({ checks: z.array(impactCheck), nextCursor }),
  },
  getImpactCheck: {
    summary: "Read what an impact check found for each version.",
    scope: "viewer",
    http: { method: "GET", path: "/impact-checks/{id}" },
    input: z.strictObject({ id: shortText }),
    output: impactCheck.extend({ versions: z.array(versionImpact) }),
  },
});
