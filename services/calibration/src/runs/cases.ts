import type { BaselineChanges, CaseResult, RunCase, RunHead } from "@skillplane/contracts";

type Counts = Pick<RunHead, "total" | "passed" | "partial" | "failed" | "score">;

export function caseOf({ scenario, verdict, score, wonInstead, why }: CaseResult): RunCase {
  return {
    name: scenario.kind === "selection" ? scenario.message : scenario.expected,
    verdict,
    score: verdict === "pass" ? 1 : 0,
    why,
    scenario,
    matchScore: score,
    wonInstead,
  };
}

export function countCases(cases: readonly RunCase[]): Counts {
  const count = (wanted: RunCase["verdict"]): number =>
    cases.filter(({ verdict }) => verdict === wanted).length;
  return {
    total: cases.length,
    passed: count("pass"),
    partial: count("partial"),
    failed: count("fail"),
    score: cases.reduce((sum, { score }) => sum + score, 0) / cases.length,
  };
}

/** A case that turns to `fail` is a regression, and one that turns from it is a fix. */
export function compareCases(
  baseline: readonly RunCase[],
  cases: readonly RunCase[],
): Omit<BaselineChanges, "run"> {
  const earlier = new Map(baseline.flatMap((one) => keysOf(one).map((key) => [key, one])));
  const changes = cases.flatMap((after) => {
    const before = keysOf(after).flatMap((key) => earlier.get(key) ?? [])[0];
    return before && fails(before) !== fails(after) ? { before, after } : [];
  });
  return {
    regressions: changes.filter(({ after }) => fails(after)),
    fixes: changes.filter(({ before }) => fails(before)),
  };
}

function fails({ verdict }: RunCase): boolean {
  return verdict === "fail";
}

/** What pairs a case with the baseline's, best first. A relabelled scenario is a new case. */
function keysOf({ scenario, name, input }: RunCase): string[] {
  if (scenario) return [`${scenario.id} ${"shouldSelect" in scenario && scenario.shouldSelect}`];
  const json = JSON.stringify(input ?? {});
  const byName = [`both ${JSON.stringify(name)} ${json}`, `name ${name}`];
  return json === "{}" ? byName : [...byName, `input ${json}`];
}
