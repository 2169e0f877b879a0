import type { Scenario } from "@skillplane/contracts";
import { type PlanSource, planSelection } from "@skillplane/selector";
import { distinctScenarios, scenarioOf } from "@skillplane/skill-format";

interface LabelledMessage {
  query: string;
  expected: string[];
  fair?: string[];
  forbidden?: string[];
}

/** Labelled messages as the scenarios that `calibrate --all` would be given. */
export function trainingScenarios(source: PlanSource, labelled: LabelledMessage[]): Scenario[] {
  const scenarios = labelled.flatMap(({ query: message, expected, fair = [], forbidden = [] }) => {
    // A message that should select nothing is a negative scenario for each skill it selects now.
    const banned =
      expected.length + forbidden.length > 0
        ? forbidden
        : planSelection(source, { message })
            .plan.selected.map(({ name }) => name)
            .filter((name) => !fair.includes(name));
    return [...expected, ...banned].map((skill) => {
      const shouldSelect = expected.includes(skill);
      return scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: false });
    });
  });
  return distinctScenarios(scenarios);
}
