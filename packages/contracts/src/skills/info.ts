import { z } from "zod";
import { etagOutput } from "../preconditions.ts";
import { naming } from "../sources/naming.ts";
import { timestamp } from "../values.ts";
import { versionCause } from "./events.ts";
import { versionOrigin } from "./origin.ts";
import { fileEntry, finding, sha256Hex, skillDetails, versionFields } from "./version.ts";

export const skillStatus = z.enum(["active", "archived"]);

export const statusCounts = z
  .object({ active: z.int(), archived: z.int(), all: z.int() })
  .describe("How many skills the tenant has, whatever the filter.");
export type StatusCounts = z.infer<typeof statusCounts>;

/** A category, tag, team or source, and how many skills have it. */
export const facet = z.object({ value: z.string(), count: z.int() });
export type Facet = z.infer<typeof facet>;

export const tombstone = z.object({ by: z.string(), at: timestamp, reason: z.string() });
export type Tombstone = z.infer<typeof tombstone>;

export const rejection = z.object({ by: z.string(), at: timestamp, reason: z.string() });
export type Rejection = z.infer<typeof rejection>;

export const approvalInfo = z.object({
  needed: z.int().describe("How many people must approve."),
  approvals: z.array(z.object({ by: z.string(), at: timestamp })),
  rejection: rejection.optional(),
});
export type ApprovalInfo = z.infer<typeof approvalInfo>;

export function describeApprovals({ needed, approvals }: ApprovalInfo): string {
  const names = approvals.map(({ by }) => by).join(", ");
  return `${approvals.length} of ${needed}${names && ` (${names})`}`;
}

export const whyGated = z
  .string()
  .optional()
  .describe("What a gated version waits for, or who rejected it, in words that follow its `ref`.");

export const versionInfo = z.object({
  number: z.int(),
  semver: z.string(),
  digest: sha256Hex,
  cause: versionCause,
  restores: z.int().optional().describe("For a rollback, the version that it brought back."),
  job: z.string().optional().describe("For a calibration, the job that proposed it."),
  origin: versionOrigin.optional(),
  naming: naming.optional(),
  labels: z.array(z.string()),
  gated: z.boolean().describe("Whether it waits at the release gate."),
  whyGated,
  approval: approvalInfo.optional().describe("Present if the policy asked for approvals."),
  leftBehind: z.boolean().describe("Whether a rollback went back past it, so that ranges skip it."),
  purged: tombstone.optional().describe("Present once its files have been deleted for good."),
  author: z.string().optional().describe("A shared URL's token is not told."),
  createdAt: timestamp,
});
export type VersionInfo = z.infer<typeof versionInfo>;

/** A skill as lists show it. */
export const skillHead = z.object({
  name: z.string(),
  ref: z.string(),
  status: skillStatus,
  summary: z.string(),
  ...skillDetails.shape,
  team: z.string().nullable().describe("Only this team and admins may change the skill."),
  source: z.string().nullable().describe("The source that syncs it."),
  version: versionInfo,
  latest: z.int().describe("The number of the newest version, which an edit is based on."),
  held: z.boolean().describe("Whether `current` stays where it is when a version is made."),
  createdAt: timestamp,
  updatedAt: timestamp,
});
export type SkillHead = z.infer<typeof skillHead>;

export const skillOwnership = skillHead.pick({ name: true, team: true, source: true });
export type SkillOwnership = z.infer<typeof skillOwnership>;

/** A skill at one version, without its content. */
export const skillInfo = z.object({
  ...skillHead.shape,
  ...versionFields.shape,
  files: z.array(fileEntry),
  findings: z.array(finding),
  ...etagOutput,
});
export type SkillInfo = z.infer<typeof skillInfo>;
