import { Problem, type Scenario, type SelectionScenario } from "@skillplane/contracts";
import { fileAt, type SkillFile } from "../files/skill-file.ts";
import { decodeText, lineEndOf, toLf } from "../text.ts";
import { readPackageScenarios, readScenarios } from "./read-scenarios.ts";

export const EXPECTATIONS_PATH = "evals/expectations.jsonl";

/** The file that holds the scenario once it is added. It is unchanged if it already does. */
export function withExpectation(files: SkillFile[], scenario: SelectionScenario): SkillFile {
  const own = fileAt(files, EXPECTATIONS_PATH);
  for (const file of files) {
    const { scenarios, problems } = readPackageScenarios([file], scenario.skill);
    if (file === own && problems[0]) throw new Problem("invalid_input", problems[0]);
    const known = scenarios.find(({ id }) => id === scenario.id);
    if (known?.kind !== "selection") continue;
    if (known.shouldSelect === scenario.shouldSelect) return file;
    if (file === own) continue;
    const message = `${file.path} says the opposite of this message. Change it there.`;
    throw new Problem("invalid_input", message);
  }

  const text = own ? decodeText(own.path, own.bytes) : "";
  const kept = toLf(text)
    .split("\n")
    .filter((line) => line.trim() !== "" && !holds(line, scenario));
  const bytes = Buffer.from([...kept, lineFor(scenario), ""].join(lineEndOf(text)));
  return { path: EXPECTATIONS_PATH, executable: false, ...own, bytes };
}

/** The scenario as a line of JSON Lines. */
export function lineFor(scenario: Scenario): string {
  const cells =
    scenario.kind === "selection"
      ? { query: scenario.message, should_trigger: scenario.shouldSelect }
      : { variables: scenario.variables, expected: scenario.expected };
  return JSON.stringify({ ...cells, ...(scenario.modelLabelled && { model_labelled: true }) });
}

function holds(line: string, { id, skill }: SelectionScenario): boolean {
  const file = { path: EXPECTATIONS_PATH, bytes: Buffer.from(line) };
  return readScenarios(file, skill).some((scenario) => scenario.id === id);
}
