import type { CaseResult, ScenarioResult } from "./scenarios.ts";

interface Sides<Result> {
  before: Result;
  after: Result;
}

type Run = Pick<CaseResult, "withoutExample"> & Partial<Pick<CaseResult, "scenario">>;

/**
 * A scenario's results before and after a change, from the runs that leave out the example equal to
 * its message. Undefined unless the skill has that example both before and after.
 */
export function withoutExamples<Result extends Run>({
  before,
  after,
}: Sides<Result>): Sides<ScenarioResult & { scenario: Result["scenario"] }> | undefined {
  if (!before.withoutExample || !after.withoutExample) return undefined;
  return {
    before: { ...before.withoutExample, scenario: before.scenario },
    after: { ...after.withoutExample, scenario: after.scenario },
  };
}
