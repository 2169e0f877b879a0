import type { CaseResult, Comparison, Scenario } from "@skillplane/contracts";

// Which scenarios count when skills change, for the release gate and `skillplane test` alike.

/** No person has vouched for a model's label, so its scenario is reported and fails no check. */
export function canFailCheck(scenario: Scenario): boolean {
  return !scenario.modelLabelled;
}

/**
 * The scenarios that judge a change: those from before it, and those that it adds. So a change
 * cannot pass by dropping or relabelling a scenario that it would fail.
 */
export function scenariosForChange(
  before: readonly Scenario[],
  after: readonly Scenario[],
): Scenario[] {
  const byId = new Map(before.map((scenario) => [scenario.id, scenario]));
  for (const scenario of after) {
    const earlier = byId.get(scenario.id);
    if (!earlier || !canFailCheck(earlier)) byId.set(scenario.id, scenario);
  }
  return [...byId.values()];
}

/** The scenarios that a change drops, labels the other way, or marks as model-labelled. */
export function removedScenarios(
  before: readonly Scenario[],
  after: readonly Scenario[],
): Scenario[] {
  const byId = new Map(after.map((scenario) => [scenario.id, scenario]));
  return before.filter((scenario) => {
    const later = byId.get(scenario.id);
    return (
      !later || !haveSameLabel(scenario, later) || (canFailCheck(scenario) && !canFailCheck(later))
    );
  });
}

export function totalsOf(results: readonly CaseResult[]): Comparison["totals"] {
  const passed = results.filter(({ verdict }) => verdict === "pass");
  return {
    scenarios: results.length,
    passed: passed.length,
    offered: passed.filter(isOnlyOffered).length,
    savedByExample: passed.filter(({ savedByExample }) => savedByExample).length,
  };
}

function isOnlyOffered({ scenario, outcome }: CaseResult): boolean {
  return scenario.kind === "selection" && scenario.shouldSelect && outcome === "offered";
}

/** Whether two scenarios with one id also agree on `shouldSelect`, which the id leaves out. */
function haveSameLabel(a: Scenario, b: Scenario): boolean {
  return a.kind !== "selection" || b.kind !== "selection" || a.shouldSelect === b.shouldSelect;
}
