import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { sessionId } from "../selection/operations.ts";
import { ownershipFilter } from "../skills/filter.ts";
import { skillOwnership } from "../skills/info.ts";
import { skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, shortText, timestamp, total } from "../values.ts";
import { scenario, scenarioText } from "./scenarios.ts";

const messageReport = z.object({
  id: z.string(),
  skill: z.string().nullable().describe("Null if it says that no skill covers the message."),
  message: z.string(),
  shouldSelect: z.boolean(),
  times: z.int().describe("How often it was reported."),
  misses: z.int().describe("How many of those times were likely misses, one for each session."),
  reportedBy: z.string(),
  reportedAt: timestamp,
  expiresAt: timestamp,
});
export type MessageReport = z.infer<typeof messageReport>;

/** Tells a group's id from a report's, which is hexadecimal. */
export const REPORT_GROUP_PREFIX = "g-";

const groupedReport = messageReport
  .pick({ id: true, skill: true, times: true, misses: true })
  .extend({ excerpt: z.string().describe("The start of the message, with `…` if it goes on.") });

const reportGroup = z.object({
  id: z.string().describe("Stands for exactly these reports and this skill, whatever comes later."),
  skill: z
    .string()
    .nullable()
    .describe("The skill that the messages probably want. Null for unmet demand."),
  ownership: skillOwnership.nullable().describe("That skill's team and source."),
  guessed: z.boolean().describe("True if no report names the skill, and the selector suggests it."),
  shouldSelect: z.boolean(),
  times: z.int().describe("How often its messages were reported, in all."),
  reports: z.array(groupedReport).describe("The most typical first."),
});
export type ReportGroup = z.infer<typeof reportGroup>;

const groupRequest = {
  id: shortText,
  except: z
    .array(shortText)
    .max(limits.reportsPerTenant)
    .default([])
    .describe("Reports of the group that go on waiting."),
};
const settledReports = z.array(z.string()).describe("The ids of those that still waited.");

export const reportOperations = defineOperations("calibration", {
  reportMessage: {
    summary:
      "Report that a message should, or should not, have selected a skill, or that it has none.",
    scope: "runtime",
    http: { method: "POST", path: "/reports", status: 201 },
    input: z
      .strictObject({
        name: skillName
          .optional()
          .describe("Leave it out to say that no skill covers the message."),
        message: scenarioText,
        shouldSelect: z.boolean().default(true),
      })
      .refine(({ name, shouldSelect }) => shouldSelect || name !== undefined, {
        path: ["name"],
        message: "is needed when shouldSelect is false. Name the skill that was wrongly selected",
      }),
    output: messageReport,
  },
  reportMiss: {
    summary: "Report a likely miss in a session. The selection service calls this by itself.",
    scope: "runtime",
    http: { method: "POST", path: "/misses", status: 201 },
    input: z.strictObject({ session: sessionId, name: skillName, message: scenarioText }),
    output: z.object({
      id: z.string().nullable().describe("Null if the tenant keeps no messages, or too many wait."),
    }),
  },
  eraseMisses: {
    summary:
      "Erase the waiting reports of likely misses. Deleting a session, or turning `keepMessages` off, does this too.",
    scope: "runtime",
    http: { method: "DELETE", path: "/misses" },
    input: z.strictObject({
      session: sessionId.optional().describe("Every session's unless given, which needs an admin."),
    }),
    output: z.object({ reports: z.int().describe("How many reports were erased.") }),
  },
  listReports: {
    summary: "List the reported messages that wait for an operator, newest first.",
    scope: "operator",
    http: { method: "GET", path: "/reports" },
    input: z.strictObject({ name: skillName.optional(), ...ownershipFilter.shape, ...pageRequest }),
    output: z.object({ reports: z.array(messageReport), total, nextCursor }),
  },
  acceptReport: {
    summary:
      "Turn a report into a scenario, which does not expire. What is given replaces its own.",
    scope: "operator",
    http: { method: "POST", path: "/reports/{id}/accept" },
    input: z.strictObject({
      id: shortText,
      name: skillName.optional(),
      message: scenarioText.optional(),
      shouldSelect: z.boolean().optional(),
    }),
    output: z.object({ scenario }),
  },
  dismissReport: {
    summary: "Delete a report before it expires.",
    scope: "operator",
    http: { method: "DELETE", path: "/reports/{id}" },
    input: z.strictObject({ id: shortText }),
    output: z.object({ id: z.string() }),
  },
  listReportGroups: {
    summary: "Group the waiting reports by meaning, largest group first.",
    scope: "operator",
    http: { method: "GET", path: "/report-groups" },
    timeoutMs: 120_000,
    input: z.strictObject({
      name: skillName.optional().describe("Only the reports that name this skill."),
      ...ownershipFilter.shape,
      ...pageRequest,
    }),
    output: z.object({
      groups: z.array(reportGroup),
      total: z.int().describe("How many groups there are, on all pages."),
      nextCursor,
      warnings: z.array(z.string()),
    }),
  },
  acceptReportGroup: {
    summary: "Turn a listed group's reports into scenarios of its skill, or of another.",
    scope: "operator",
    http: { method: "POST", path: "/report-groups/{id}/accept" },
    timeoutMs: 120_000,
    input: z.strictObject({
      ...groupRequest,
      name: skillName.optional().describe("Reassigns the group. Needed for unmet demand."),
    }),
    output: z.object({
      id: z.string(),
      skill: z.string(),
      reports: settledReports,
      scenarios: z.array(z.string()).describe("The ids of their scenarios."),
    }),
  },
  dismissReportGroup: {
    summary: "Delete a listed group's reports.",
    scope: "operator",
    http: { method: "POST", path: "/report-groups/{id}/dismiss" },
    input: z.strictObject(groupRequest),
    output: z.object({ id: z.string(), reports: settledReports }),
  },
});
