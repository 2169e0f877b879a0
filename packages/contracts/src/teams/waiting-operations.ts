import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { versionInfo } from "../skills/info.ts";
import { skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, total } from "../values.ts";

const waitingVersion = z.object({
  name: z.string(),
  ref: z.string(),
  team: z.string().nullable().describe("Whose members may approve. With null, any operator may."),
  source: z.string().nullable(),
  version: versionInfo,
  approvalsMissing: z.int(),
  check: z.enum(["pending", "passed", "failed"]).describe("The result of its impact check."),
  needsCheck: z.boolean().describe("Whether that check must pass."),
  mayApprove: z.boolean().describe("Whether the caller can add an approval."),
  whyNotApprove: z.string().optional().describe("Why the caller cannot."),
});
export type WaitingVersion = z.infer<typeof waitingVersion>;

/** The calibration service answers, since it has both the catalogue and the impact checks. */
export const waitingOperations = defineOperations("calibration", {
  listWaiting: {
    summary: "List the versions at the release gate by name, with whom and what each waits for.",
    scope: "viewer",
    http: { method: "GET", path: "/waiting" },
    input: z.strictObject({
      name: skillName.optional().describe("Only this skill's versions."),
      ...ownershipFilter.shape,
      forMe: z.boolean().default(false).describe("Only those that the caller can approve."),
      failed: z.boolean().default(false).describe("Only those that a failed check holds."),
      ...pageRequest,
    }),
    output: z.object({ versions: z.array(waitingVersion), total, nextCursor }),
  },
});
