import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { Problem, problemDetails } from "../problem.ts";
import {
  allowReserved,
  allowSecrets,
  moreToCome,
  requestBytesFor,
  wireFile,
  wireSkill,
} from "../skills/files.ts";
import { whyGated } from "../skills/info.ts";
import { authoredDetails, authoredFiles } from "../skills/operations.ts";
import { reference, skillName } from "../skills/reference.ts";
import { finding, sha256Hex } from "../skills/version.ts";
import { gitOrigin } from "../sources/revision.ts";
import { nextCursor, pageRequest, position } from "../values.ts";

export const conflictStrategy = z.enum(["reject", "rename", "merge"]);

const importOptions = z.object({
  onConflict: conflictStrategy
    .default("reject")
    .describe("What to do when the name holds other content. Only admins may merge."),
  renameTo: skillName.optional().describe("Import the one skill under this name."),
  allowReserved,
  allowSecrets,
  dryRun: z.boolean().default(false).describe("Report findings and conflicts, and write nothing."),
  textOnly: z.boolean().default(false).describe("Leave out scripts and binaries."),
});
export type ImportOptions = z.infer<typeof importOptions>;

export const importedSkill = z.object({
  name: z.string(),
  source: z.string().describe("Where the skill was found."),
  status: z.enum(["created", "versioned", "unchanged", "refused"]),
  ref: z.string().nullable(),
  whyGated,
  findings: z.array(finding),
  error: z.string().nullable().describe("Why it was refused."),
  code: problemDetails.shape.code.optional().describe("The kind of refusal."),
});
export type ImportedSkill = z.infer<typeof importedSkill>;

const authored = z
  .strictObject({
    fields: authoredFiles
      .pick({ allowedTools: true, dependsOn: true, triggers: true, resources: true })
      .optional(),
    details: authoredDetails,
  })
  .optional()
  .describe("Import exactly one skill, with these in place of what its files state.");
export type AuthoredImport = z.infer<typeof authored>;

const importReport = z.object({ skills: z.array(importedSkill), position });

const IMPORT_TIMEOUT_MS = 10 * 60_000;

export const packagingOperations = defineOperations("packaging", {
  importSkills: {
    summary: "Import skills from their files. A refused skill never stops the others.",
    scope: "operator",
    http: { method: "POST", path: "/imports" },
    maxBytes: requestBytesFor(limits.uploadBytes),
    timeoutMs: IMPORT_TIMEOUT_MS,
    input: z.strictObject({
      skills: z
        .array(
          wireSkill.extend({
            source: z.string().max(4096).optional(),
            origin: gitOrigin.optional(),
          }),
        )
        .max(1000),
      ...importOptions.shape,
      authored,
      moreToCome,
    }),
    output: importReport,
  },
  importArchive: {
    summary: "Import every skill in a ZIP.",
    scope: "operator",
    http: {
      method: "POST",
      path: "/imports/zip",
      upload: { field: "archive", mediaType: "application/zip" },
    },
    maxBytes: requestBytesFor(limits.uploadBytes),
    timeoutMs: IMPORT_TIMEOUT_MS,
    input: z.strictObject({ archive: z.base64(), ...importOptions.shape, authored }),
    output: importReport.extend({
      warnings: z
        .array(z.string())
        .optional()
        .describe("What looks like a skill in the ZIP and was not taken for one."),
    }),
  },
  exportSkill: {
    summary: "Read all the files of a version.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{ref}/files" },
    input: z.strictObject({ ref: reference }),
    output: z.object({ name: z.string(), ref: z.string(), files: z.array(wireFile) }),
  },
  exportArchive: {
    summary: "Download a version as a ZIP. The same version always gives the same bytes.",
    scope: "viewer",
    forSharing: true,
    http: { method: "GET", path: "/skills/{ref}/zip", download: { mediaType: "application/zip" } },
    input: z.strictObject({
      ref: reference,
      layout: z
        .enum(["folder", "discovery"])
        .default("folder")
        .describe(
          "`discovery` has SKILL.md at the root, with its frontmatter mended if need be. It serves no gated version or archived skill.",
        ),
    }),
    output: z.object({ fileName: z.string(), data: z.base64() }),
  },
  listDiscoverySkills: {
    summary: "List the skills of the discovery index, each with the digest of its ZIP.",
    scope: "viewer",
    forSharing: true,
    http: { method: "GET", path: "/discovery" },
    input: z.strictObject(pageRequest),
    output: z.object({
      skills: z.array(
        z.object({ name: z.string(), number: z.int(), description: z.string(), digest: sha256Hex }),
      ),
      nextCursor,
    }),
  },
});

/** The same refusal for an unknown, archived, gated or purged version, so that it reveals nothing. */
export function notShared(ref: string): Problem {
  return new Problem("not_found", `No shared version matches "${ref}".`);
}

export function nameUsedTwice(name: string, firstSource: string): Problem {
  const detail = `The name "${name}" is used twice; ${firstSource} came first. Rename one.`;
  return new Problem("name_taken", detail, { name });
}

/** The report's row for a skill that was refused, on the server or while reading it. */
export function refusedSkill(
  found: { source: string; folder?: string },
  problem: Problem,
): ImportedSkill {
  const { name } = problem.extensions;
  return {
    name: typeof name === "string" ? name : (found.folder ?? found.source),
    source: found.source,
    status: "refused",
    ref: null,
    findings: [],
    error: problem.message,
    code: problem.code,
  };
}
