import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { tombstone } from "../skills/info.ts";
import { skillName, versionSelector } from "../skills/reference.ts";
import { position, text } from "../values.ts";

const purgeReport = z.object({
  name: z.string(),
  ref: z.string(),
  purged: tombstone,
  deleted: z.array(z.string()).describe("The paths of the files that are gone."),
  kept: z
    .array(z.object({ path: z.string(), usedBy: z.array(z.string()) }))
    .describe("Files whose bytes stay, each with up to ten of the versions that still use them."),
  current: z.string().nullable().describe("The version that `current` points at now."),
  removedLabels: z.array(z.string()),
  adoptedCopies: z.int().describe("How many versions were adopted from it by other tenants."),
  unreachable: z.array(z.string()).describe("What a purge cannot delete, in words."),
  position,
});
export type PurgeReport = z.infer<typeof purgeReport>;

export const purgeOperations = defineOperations("registry", {
  purgeVersion: {
    summary: "Delete a version's files and vectors for good, and leave a tombstone.",
    scope: "admin",
    http: { method: "POST", path: "/skills/{name}/versions/{version}/purge" },
    input: z.strictObject({
      name: skillName,
      version: versionSelector.describe(
        "A number, semver or digest. A label or a range could mean another version on a retry.",
      ),
      reason: text.trim().min(1).max(1024).describe("Kept in the audit trail."),
    }),
    output: purgeReport,
  },
});
