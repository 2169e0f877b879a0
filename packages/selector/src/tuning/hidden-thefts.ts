import type { CaseResult, Scenario } from "@skillplane/contracts";
import type { PlanSource } from "../planning/types.ts";
import { winningRivalOf } from "../scenarios/changes.ts";
import { runWithoutExample } from "../scenarios/run.ts";

// The gate holds a skill that wins another's scenario once that scenario's example is left out. To
// put that right, a calibration of the skill must see such scenarios as the gate does.

/** The ids of the scenarios that only their own example keeps from this skill. */
export function hiddenTheftsBy(skill: string, results: readonly CaseResult[]): Set<string> {
  const taken = results.filter(
    ({ scenario, withoutExample }) =>
      withoutExample && winningRivalOf({ scenario, ...withoutExample }) === skill,
  );
  return new Set(taken.map(({ scenario }) => scenario.id));
}

/** For one of those scenarios, its result without its example. Undefined for any other. */
export function runIfHidden(
  hiddenThefts: ReadonlySet<string>,
  source: PlanSource,
  scenario: Scenario,
): CaseResult | undefined {
  const result = hiddenThefts.has(scenario.id) ? runWithoutExample(source, scenario) : undefined;
  return result && { scenario, ...result };
}
