import { z } from "zod";
import { skillUses } from "../agents/binding.ts";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { etagInput } from "../preconditions.ts";
import { appliedTerm } from "../selection/plan.ts";
import { gitOrigin } from "../sources/revision.ts";
import { nextCursor, pageRequest, position, shortText, shortTexts, text } from "../values.ts";
import { frontmatterFields, shapeOf, triggerFields } from "./fields.ts";
import {
  allowReserved,
  allowSecrets,
  moreToCome,
  requestBytesFor,
  wireFile,
  wireSkill,
  writeOutcome,
} from "./files.ts";
import { skillFilter } from "./filter.ts";
import {
  facet,
  skillHead,
  skillInfo,
  skillOwnership,
  skillStatus,
  statusCounts,
  versionInfo,
} from "./info.ts";
import { skillMetadata } from "./metadata.ts";
import { reference, skillName } from "./reference.ts";

function summaryUpTo(characters: number): z.ZodString {
  return text
    .trim()
    .min(1)
    .refine(
      (summary) => [...summary].length <= characters,
      `must be at most ${limits.summaryCharacters} characters`,
    )
    .describe("What the skill does and when to use it. Selection scores this.");
}

/**
 * Allows twice the limit, since a summary that was cut from a longer description is at the limit
 * already, and an edit may add to it. The registry enforces the usual limit on all other summaries.
 */
const editedSummary = summaryUpTo(2 * limits.summaryCharacters).optional();

/** Changing any of these makes a version. */
export const authoredFiles = z.object({
  summary: summaryUpTo(limits.summaryCharacters),
  content: text.describe("The Markdown instructions."),
  version: shortText.optional().describe("The semver that the version declares."),
  ...shapeOf(frontmatterFields, "input"),
  implicit: z.boolean().optional().describe("False selects the skill only when it is named."),
  triggers: z.strictObject(shapeOf(triggerFields, "input")).optional(),
  resources: z
    .array(z.strictObject({ path: wireFile.shape.path, content: text.nullable() }))
    .max(2 * limits.filesPerSkill)
    .optional()
    .describe("Text files to add or replace. A null content removes the file."),
});
export type AuthoredFiles = z.input<typeof authoredFiles>;

/** Changing any of these makes no version. */
export const authoredDetails = z.object({
  description: text.trim().max(8192).optional(),
  tags: shortTexts.optional(),
  category: shortText.nullable().optional(),
  owner: shortText.nullable().optional(),
  metadata: skillMetadata.optional(),
});

export const writtenSkill = skillInfo.extend({ position });
export type WrittenSkill = z.infer<typeof writtenSkill>;

const skillWithContent = skillInfo.extend({ content: z.string() });
export type SkillWithContent = z.infer<typeof skillWithContent>;

export const SKILLS_PER_READ = 100;

export const baseVersion = z
  .int()
  .min(1)
  .optional()
  .describe("Refuse the change unless this is still the number of the newest version.");

const statusFilter = z.enum([...skillStatus.options, "all"]).default("active");

/** Room for the largest `SKILL.md`, since JSON may escape one byte as six. */
const AUTHORING_BYTES = 8 * limits.skillMdBytes;

export const skillOperations = defineOperations("registry", {
  createSkill: {
    summary: "Create a skill from its fields.",
    scope: "operator",
    http: { method: "POST", path: "/skills", status: 201 },
    maxBytes: AUTHORING_BYTES,
    input: z.strictObject({
      name: skillName,
      ...authoredFiles.shape,
      ...authoredDetails.shape,
      allowSecrets,
    }),
    output: writtenSkill,
  },
  reviseSkill: {
    summary: "Edit a skill. A change to its files makes a version; one to its details does not.",
    scope: "operator",
    http: { method: "PATCH", path: "/skills/{name}" },
    maxBytes: AUTHORING_BYTES,
    input: z.strictObject({
      name: skillName,
      ...etagInput,
      baseVersion,
      job: shortText.optional().describe("The calibration job whose candidate this edit is."),
      moreToCome: moreToCome.describe("True in all but the last of a job's edits."),
      status: skillStatus.optional().describe("Archive or restore the skill in the same change."),
      ...authoredFiles.partial().shape,
      summary: editedSummary,
      ...authoredDetails.shape,
      allowSecrets,
    }),
    output: writtenSkill,
  },
  publishSkill: {
    summary: "Publish one skill from its files. Every import goes through this operation.",
    scope: "operator",
    http: { method: "POST", path: "/skills/publish" },
    maxBytes: requestBytesFor(limits.skillBytes),
    input: wireSkill.extend({
      merge: z.boolean().default(false).describe("Version a skill of the same name. Admins only."),
      allowReserved,
      allowSecrets,
      dryRun: z.boolean().default(false).describe("Check and answer, and write nothing."),
      origin: gitOrigin.optional(),
      moreToCome,
      details: authoredDetails
        .optional()
        .describe("For a new skill. With these, a description may not hold tags."),
    }),
    output: writtenSkill.extend({ outcome: writeOutcome }),
  },
  getSkill: {
    summary: "Read a skill at one version, archived or not.",
    scope: "viewer",
    forSharing: true,
    http: { method: "GET", path: "/skills/{ref}" },
    input: z.strictObject({
      ref: reference,
      released: z
        .boolean()
        .optional()
        .describe("`latest` passes over gated versions. Set it to put the skill to use."),
    }),
    output: skillWithContent,
  },
  getSkills: {
    summary: "Read many versions at once, in the order given.",
    scope: "viewer",
    http: { method: "POST", path: "/skills/read" },
    input: z.strictObject({ refs: z.array(reference).max(SKILLS_PER_READ) }),
    output: z.object({ skills: z.array(skillWithContent) }),
  },
  identifySkills: {
    summary:
      "Find skills' names, short ids, teams and sources, by name or id. Unknown ones are left out.",
    scope: "viewer",
    http: { method: "POST", path: "/skills/identify" },
    input: z.strictObject({
      names: z.array(skillName).max(SKILLS_PER_READ).default([]),
      ids: z.array(shortText).max(SKILLS_PER_READ).default([]),
    }),
    output: z.object({ skills: z.array(skillOwnership.extend({ id: z.string() })) }),
  },
  listSkills: {
    summary: "List skills by name.",
    scope: "viewer",
    forSharing: true,
    http: { method: "GET", path: "/skills" },
    input: z.strictObject({
      status: statusFilter,
      ...skillFilter.shape,
      ...pageRequest,
    }),
    output: z.object({ skills: z.array(skillHead), counts: statusCounts, nextCursor }),
  },
  getCatalogueFacets: {
    summary: "Count skills by status, and list the most used categories, tags, teams and sources.",
    scope: "viewer",
    http: { method: "GET", path: "/facets" },
    input: z.strictObject({ status: statusFilter, limit: pageRequest.limit }),
    output: z.object({
      counts: statusCounts,
      categories: z.array(facet),
      tags: z.array(facet),
      teams: z.array(facet),
      sources: z.array(facet),
    }),
  },
  listGlossary: {
    summary: "List the terms that active skills' current versions define, by term.",
    scope: "viewer",
    http: { method: "GET", path: "/glossary" },
    input: z.strictObject(pageRequest),
    output: z.object({ terms: z.array(appliedTerm), nextCursor }),
  },
  listVersions: {
    summary: "List a skill's versions, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/versions" },
    input: z.strictObject({ name: skillName, ...pageRequest }),
    output: z.object({ versions: z.array(versionInfo), nextCursor }),
  },
  archiveSkill: {
    summary: "Archive a skill. It keeps its history, and is no longer selected.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/archive" },
    input: z.strictObject({ name: skillName, ...etagInput }),
    output: writtenSkill.extend({ affected: skillUses.describe("Who was using the skill.") }),
  },
  restoreSkill: {
    summary: "Make an archived skill active again.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/restore" },
    input: z.strictObject({ name: skillName, ...etagInput }),
    output: writtenSkill,
  },
});
