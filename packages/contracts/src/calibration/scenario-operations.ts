import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { requestBytesFor } from "../skills/files.ts";
import { skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, shortText, timestamp } from "../values.ts";
import { scenario, scenarioInput, scenarioText } from "./scenarios.ts";

export const scenarioInputs = z.array(scenarioInput).min(1).max(limits.scenariosPerSkill);

const addedScenarios = z.object({
  scenarios: z.array(scenario),
  added: z.int().describe("How many of them were new, or labelled anew."),
});

const messageReport = z.object({
  id: z.string(),
  skill: z.string(),
  message: z.string(),
  shouldSelect: z.boolean(),
  times: z.int().describe("How often it was reported."),
  reportedBy: z.string(),
  reportedAt: timestamp,
  expiresAt: timestamp,
});
export type MessageReport = z.infer<typeof messageReport>;

export const scenarioOperations = defineOperations("calibration", {
  listScenarios: {
    summary: "List a skill's scenarios: those in its `evals/` folder, and those that were added.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/scenarios" },
    input: z.strictObject({ name: skillName }),
    output: z.object({
      scenarios: z.array(scenario),
      problems: z.array(z.string()).describe("One for each file in `evals/` that is unreadable."),
    }),
  },
  addScenarios: {
    summary: "Add scenarios to a skill. A message that it already has takes the new label.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/scenarios", status: 201 },
    maxBytes: limits.scenarioFileBytes,
    input: z.strictObject({ name: skillName, scenarios: scenarioInputs }),
    output: addedScenarios,
  },
  importScenarios: {
    summary: "Add the scenarios of a JSON, JSON Lines or CSV file.",
    scope: "operator",
    http: { method: "POST", path: "/scenarios/import", status: 201 },
    maxBytes: requestBytesFor(limits.scenarioFileBytes),
    input: z.strictObject({
      name: skillName.optional().describe("The skill of the rows that name none."),
      fileName: shortText,
      data: z.base64(),
    }),
    output: addedScenarios,
  },
  removeScenario: {
    summary:
      "Remove a scenario. One from a report is erased, and one from `evals/` stays in its file.",
    scope: "operator",
    http: { method: "DELETE", path: "/skills/{name}/scenarios/{id}" },
    input: z.strictObject({ name: skillName, id: shortText }),
    output: z.object({ id: z.string() }),
  },
  reportMessage: {
    summary: "Report that a message should, or should not, have selected a skill.",
    scope: "runtime",
    http: { method: "POST", path: "/reports", status: 201 },
    input: z.strictObject({ name: skillName, message: scenarioText, shouldSelect: z.boolean() }),
    output: messageReport,
  },
  listReports: {
    summary: "List the reported messages that wait for an operator, newest first.",
    scope: "operator",
    http: { method: "GET", path: "/reports" },
    input: z.strictObject({ name: skillName.optional(), ...pageRequest }),
    output: z.object({ reports: z.array(messageReport), nextCursor }),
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
});
