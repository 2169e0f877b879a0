import { z } from "zod";
import { sourceName } from "../access/scope.ts";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { importedSkill } from "../packaging/operations.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import {
  allowReserved,
  allowSecrets,
  moreToCome,
  requestBytesFor,
  wireSkill,
} from "../skills/files.ts";
import { rejection } from "../skills/info.ts";
import { skillName } from "../skills/reference.ts";
import { position, text } from "../values.ts";
import { naming } from "./naming.ts";
import { revision, treePath } from "./revision.ts";
import { serverEdits } from "./server-edits.ts";
import { sourceSettings } from "./settings.ts";

const syncedSkill = importedSkill.extend({
  status: z.enum([...importedSkill.shape.status.options, "restored", "archived", "retiring"]),
  renamedFrom: z.string().optional().describe("The name that the skill had until this sync."),
  pulledTriggers: z
    .literal(true)
    .optional()
    .describe("The tree now has the server's triggers. A sync records that, with no version."),
  rejected: rejection
    .extend({ ref: z.string() })
    .optional()
    .describe("The tree holds the files of this rejected version, so it made no new one."),
});
export type SyncedSkill = z.infer<typeof syncedSkill>;

const syncReport = z.object({
  skills: z
    .array(syncedSkill)
    .describe("When the checks stop a write, only those that they refuse."),
  position,
});
export type SyncReport = z.infer<typeof syncReport>;

const sourceSkill = z.object({
  name: z.string(),
  status: z
    .enum(["active", "retiring", "archived"])
    .describe("`retiring`: it has left the tree, and is archived once nothing needs it."),
  path: treePath,
  naming: naming.optional(),
});
export type SourceSkill = z.infer<typeof sourceSkill>;

const renamedFrom = skillName
  .optional()
  .describe(
    "The source's skill that this one replaces, and whose scenarios, triggers and team it gets.",
  );

export const onUsed = z
  .enum(["refuse", "wait", "archive"])
  .describe(
    "For a skill that an agent, a workflow node, another skill, a label or a hold uses. `wait` archives it once nothing does. `archive` never overrides a hold.",
  );

const common = {
  source: sourceName,
  force: z.boolean().default(false).describe("Also change skills that were edited elsewhere."),
  dryRun: z.boolean().default(false).describe("Check and report, and write nothing."),
};

const SYNC_TIMEOUT_MS = 10 * 60_000;

export const sourceOperations = defineOperations("registry", {
  getSource: {
    summary: "Read a source's prefix and exclusions, and where each of its skills was synced from.",
    scope: "viewer",
    http: { method: "GET", path: "/sources/{source}" },
    input: z.strictObject({ source: sourceName }),
    output: z.object({
      source: z.string(),
      ...sourceSettings.shape,
      ...etagOutput,
      skills: z.array(sourceSkill).describe("The most recently changed last."),
    }),
  },
  getServerEdits: {
    summary: "Read how a synced skill's triggers and scenarios were changed here, to pull them.",
    scope: "viewer",
    http: { method: "GET", path: "/sources/{source}/skills/{name}/edits" },
    input: z.strictObject({ source: sourceName, name: skillName }),
    output: serverEdits,
  },
  configureSource: {
    summary: "Set the prefix and the exclusions that a source's next syncs use.",
    scope: "operator",
    forSources: true,
    http: { method: "PUT", path: "/sources/{source}" },
    input: z.strictObject({ source: sourceName, ...sourceSettings.shape, ...etagInput }),
    output: z.object({ source: z.string(), ...sourceSettings.shape, ...etagOutput, position }),
  },
  syncSkills: {
    summary: "Create, version or restore some of a source's skills. One refusal stops them all.",
    scope: "operator",
    forSources: true,
    http: { method: "POST", path: "/sources/{source}/sync" },
    maxBytes: requestBytesFor(limits.uploadBytes),
    timeoutMs: SYNC_TIMEOUT_MS,
    input: z.strictObject({
      ...common,
      skills: z.array(wireSkill.extend({ path: treePath, renamedFrom })).max(1000),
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
      planned: z
        .array(z.strictObject({ name: skillName, dependsOn: z.array(text), renamedFrom }))
        .default([])
        .describe("For a dry run: the skills that the sync would write first."),
      onUsed: onUsed.default("refuse"),
      archiveUpTo: z
        .int()
        .min(0)
        .optional()
        .describe(
          "The most skills to archive. Without it, the request is refused if it would archive all of the source, or more than three skills and a fifth of it, renamed ones aside.",
        ),
    }),
    output: syncReport,
  },
});
