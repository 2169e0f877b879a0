import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { requestBytesFor } from "../skills/files.ts";
import { skillName } from "../skills/reference.ts";
import { shortText } from "../values.ts";
import { scenario, scenarioInput } from "./scenarios.ts";

export const scenarioInputs = z.array(scenarioInput).min(1).max(limits.scenariosPerSkill);

const addedScenarios = z.object({
  scenarios: z.array(scenario),
  added: z.int().describe("How many of them were new, or labelled anew."),
});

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
    summary: "Add the scenarios of a JSON, JSON Lines, YAML or CSV file.",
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
});
