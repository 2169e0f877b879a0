import { z } from "zod";
import { sourceName } from "../access/scope.ts";
import { severities } from "../skills/version.ts";
import { shortTexts } from "../values.ts";

export const MAX_APPROVALS = 10;
const MAX_REVIEWED_SOURCES = 1000;

/** What a tenant asks of every new version. */
export const policy = z.object({
  allowTools: shortTexts.describe("The tools that a version may name. `*` stands for any text."),
  denyTools: shortTexts.describe("Tools that it may not name, even if they are allowed."),
  allowPermissions: shortTexts,
  denyPermissions: shortTexts,
  textOnly: z.boolean().describe("Demand the text-only profile: no scripts and no binaries."),
  refuseFindings: z
    .enum(severities)
    .nullable()
    .describe("Refuse a version with a finding of this severity or a higher one."),
  releaseGate: z.boolean().describe("Keep a new version from `current` until it is released."),
  approvals: z
    .int()
    .min(0)
    .max(MAX_APPROVALS)
    .describe("How many other members of a skill's team, or admins, must approve a new version."),
  reviewedSources: z
    .array(sourceName)
    .max(MAX_REVIEWED_SOURCES)
    .describe("The sources whose changes are reviewed in Git, and need no approval here."),
  draftExamples: z
    .boolean()
    .describe("Have the server's model draft examples for each new skill that has none."),
});
export type Policy = z.infer<typeof policy>;

export const DEFAULT_POLICY: Policy = {
  allowTools: ["*"],
  denyTools: [],
  allowPermissions: ["*"],
  denyPermissions: [],
  textOnly: false,
  refuseFindings: null,
  releaseGate: false,
  approvals: 0,
  reviewedSources: [],
  draftExamples: false,
};
