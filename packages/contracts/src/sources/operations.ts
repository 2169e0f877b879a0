import { z } from "zod";
import { sourceName } from "../access/scope.ts";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { importedSkill } from "../packaging/operations.ts";
import {
  allowReserved,
  allowSecrets,
  moreToCome,
  requestBytesFor,
  wireSkill,
} from "../skills/files.ts";
import { skillName } from "../skills/reference.ts";
import { position } from "../values.ts";
import { revision, treePath } from "./revision.ts";

const syncedSkill = importedSkill.extend({
  status: z.enum([...importedSkill.shape.status.options, "restored", "archived"]),
  renamedFrom: z.string().optional().describe("The name that the skill had until this sync."),
});
export type SyncedSkill = z.infer<typeof syncedSkill>;

const syncReport = z.object({
  skills: z
    .array(syncedSkill)
    .describe("When the checks stop a write, only those that they refuse."),
  position,
});
export type SyncReport = z.infer<typeof syncReport>;

const common = {
  source: sourceName,
  force: z.boolean().default(false).describe("Also change skills that were edited elsewhere."),
  dryRun: z.boolean().default(false).describe("Check and report, and write nothing."),
};

const SYNC_TIMEOUT_MS = 10 * 60_000;

export const sourceOperations = defineOperations("registry", {
  syncSkills: {
    summary: "Create, version or restore some of a source's skills. One refusal stops them all.",
    scope: "operator",
    forSources: true,
    http: { method: "POST", path: "/sources/{source}/sync" },
    maxBytes: requestBytesFor(limits.uploadBytes),
    timeoutMs: SYNC_TIMEOUT_MS,
    input: z.strictObject({
      ...common,
      skills: z.array(wireSkill.extend({ path: treePath })).max(1000),
      revision: revision.default({}),
      moreToCome,
      takeOver: z.boolean().default(false).describe("Take others' skills by name. Admins only."),
      allowSecrets,
      allowReserved,
    }),
    output: syncReport,
  },
  pruneSource: {
    summary: "Archive a source's skills that its tree no longer holds. One refusal stops them all.",
    scope: "operator",
    forSources: true,
    http: { method: "POST", path: "/sources/{source}/prune" },
    maxBytes: limits.uploadBytes,
    timeoutMs: SYNC_TIMEOUT_MS,
    input: z.strictObject({
      ...common,
      keep: z
        .array(skillName)
        .min(1, "must name a skill: an empty tree would archive them all")
        .describe("Every name in the tree. The tenant must have room for those that are new."),
      archiveUpTo: z
        .int()
        .min(0)
        .optional()
        .describe(
          "The most skills to archive. Without it, the request is refused if it would archive all of the source, or more than three skills and a fifth of it.",
        ),
    }),
    output: syncReport,
  },
});
