import type { CaseResult, Scenario } from "@skillplane/contracts";
import type { PlanSource } from "../planning/types.ts";
import { winningRivalOf } from "../scenarios/changes.ts";
import { runWithoutExample } from "../scenarios/run.ts";

// A scenario passes while its message is an example of its skill, even if another skill would win
// it otherwise. The release gate sees such a masked loss, and blocks the winner. So a calibration
// of the winner must also run these scenarios without their example, or it would find nothing to
// fix.

/** The ids of other skills' scenarios that this skill wins once their own example is left out. */
export function maskedLossesTo(skill: string, results: readonly CaseResult[]): Set<string> {
  const taken = results.filter(
    ({ scenario, withoutExample }) =>
      withoutExample && winningRivalOf({ scenario, ...withoutExample }) === skill,
  );
  return new Set(taken.map(({ scenario }) => scenario.id));
}

/** For one of those scenarios, its result without its example. Undefined for any other. */
export function runIfMasked(
  maskedLosses: ReadonlySet<string>,
  source: PlanSource,
  scenario: Scenario,
): CaseResult | undefined {
  const result = maskedLosses.has(scenario.id) ? runWithoutExample(source, scenario) : undefined;
  return result && { scenario, ...result };
}
