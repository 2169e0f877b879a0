import { z } from "zod";
import { teamName } from "../access/scope.ts";
import { defineOperations } from "../operation.ts";
import { etagInput } from "../preconditions.ts";
import { approvalInfo } from "../skills/info.ts";
import { writtenSkill } from "../skills/operations.ts";
import { skillName } from "../skills/reference.ts";
import { position, text } from "../values.ts";

/** Not a label or a range, which could move to another version while the reviewer reads this one. */
const number = z.int().min(1).describe("The number of the version that was reviewed.");

const reviewedVersion = z.object({
  ref: z.string(),
  gated: z.boolean().describe("Whether it is still kept from serving."),
  current: z.boolean().describe("Whether `current` points at it."),
  approval: approvalInfo,
  position,
});
export type ReviewedVersion = z.infer<typeof reviewedVersion>;

export const teamOperations = defineOperations("registry", {
  assignTeam: {
    summary: "Give a skill to a team, or with null open it to every operator.",
    scope: "admin",
    http: { method: "PUT", path: "/skills/{name}/team" },
    input: z.strictObject({ name: skillName, team: teamName.nullable(), ...etagInput }),
    output: writtenSkill,
  },
  approveVersion: {
    summary: "Approve someone else's waiting version, as a member of its team or an admin.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/versions/{number}/approve" },
    input: z.strictObject({ name: skillName, number }),
    output: reviewedVersion,
  },
  rejectVersion: {
    summary: "Reject a version that waits for approval. Its author may too, to withdraw it.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/versions/{number}/reject" },
    input: z.strictObject({
      name: skillName,
      number,
      reason: text.trim().min(1).max(1024).describe("Kept in the audit trail."),
    }),
    output: reviewedVersion,
  },
});
