import type { CaseResult, ScenarioResult } from "./scenarios.ts";

interface Sides<Result> {
  before: Result;
  after: Result;
}

type Run = Pick<CaseResult, "withoutExample"> & Partial<Pick<CaseResult, "scenario">>;

/** The results from the runs without the scenario's own example, if it had one before and after. */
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
