import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { etagInput } from "../preconditions.ts";
import { baseVersion, writtenSkill } from "../skills/operations.ts";
import { skillName, versionSelector } from "../skills/reference.ts";
import { nextCursor, pageRequest, position, shortText, timestamp } from "../values.ts";
import { versionDiff } from "./diff.ts";

const auditEntry = z.object({
  eventId: z.string(),
  type: z.string(),
  time: timestamp,
  actor: z.string().describe("The token's name, which its creator chose."),
  tokenId: z
    .string()
    .nullable()
    .describe("Null when the server acted by itself, and for the events of 0.1.0."),
  traceId: z.string().nullable(),
  stream: z.string(),
  skill: z.string().nullable(),
  data: z.record(z.string(), z.unknown()),
  omitted: z
    .array(z.string())
    .describe("The keys of the event's data that were too large to show."),
});
export type AuditEntry = z.infer<typeof auditEntry>;

const auditRequest = {
  type: shortText.optional().describe("Only events of this type, such as `SkillLabelled`."),
  ...pageRequest,
};
const auditPage = z.object({ entries: z.array(auditEntry), nextCursor });

export const historyOperations = defineOperations("registry", {
  diffVersions: {
    summary: "Compare two versions of a skill.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/diff" },
    input: z.strictObject({
      name: skillName,
      from: versionSelector.optional().describe("The version before `to`, unless given."),
      to: versionSelector.optional().describe("The newest version, unless given."),
    }),
    output: versionDiff,
  },
  rollbackSkill: {
    summary: "Bring back an earlier version's files, as a new version.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/rollback" },
    input: z.strictObject({
      name: skillName,
      to: versionSelector.optional().describe("The previous version, unless given."),
      ...etagInput,
      baseVersion,
    }),
    output: writtenSkill.extend({ outcome: z.enum(["versioned", "unchanged"]) }),
  },
  auditSkill: {
    summary: "List what happened to a skill, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/audit" },
    input: z.strictObject({ name: skillName, ...auditRequest }),
    output: auditPage,
  },
  auditTenant: {
    summary: "List everything that happened in the tenant, newest first.",
    scope: "admin",
    http: { method: "GET", path: "/audit" },
    input: z.strictObject(auditRequest),
    output: auditPage,
  },
  getLastChange: {
    summary:
      "Read the position of the tenant's newest event. Poll it to learn when to read the rest again.",
    scope: "viewer",
    http: { method: "GET", path: "/last-change" },
    input: z.strictObject({}),
    output: z.object({ position }),
  },
});
