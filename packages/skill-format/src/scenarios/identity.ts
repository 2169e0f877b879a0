import { hash } from "node:crypto";
import type { Scenario, ScenarioInput, ScenarioLabel } from "@skillplane/contracts";
import { compareText } from "../text.ts";

const ID_DIGITS = 16;

/** Gives a scenario its skill and its id, which letter case and spacing in a message do not alter. */
export function scenarioOf<Input extends ScenarioInput>(
  skill: string,
  input: Input,
): Input & { id: string; skill: string } {
  const content =
    input.kind === "selection"
      ? input.message.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim()
      : [Object.entries(input.variables).sort(([a], [b]) => compareText(a, b)), input.expected];
  const digest = hash("sha256", JSON.stringify([skill, content]));
  return { ...input, id: digest.slice(0, ID_DIGITS), skill };
}

/** Each id once. A later scenario replaces an earlier one. */
export function distinctScenarios(scenarios: readonly Scenario[]): Scenario[] {
  return [...new Map(scenarios.map((scenario) => [scenario.id, scenario])).values()];
}

export function labelOf({ id, shouldSelect, modelLabelled }: ScenarioLabel): ScenarioLabel {
  return { id, shouldSelect, modelLabelled };
}

/** Who labelled it counts too, since a model's label fails no test. */
export function hasSameLabel(one: ScenarioLabel, other: ScenarioLabel): boolean {
  return one.shouldSelect === other.shouldSelect && one.modelLabelled === other.modelLabelled;
}
