import {
  type BaselineChanges,
  type CaseResult,
  type RunCase,
  type RunChanges,
  type RunHead,
  textOfScenario,
} from "@skillplane/contracts";
import { type ComparableResult, changeBetween } from "@skillplane/selector";

type CaseCounts = Pick<RunHead, "total" | "passed" | "partial" | "failed" | "score">;

export function caseOf({ scenario, verdict, score, rivals, ...rest }: CaseResult): RunCase {
  return {
    name: textOfScenario(scenario),
    verdict,
    score: verdict === "pass" ? 1 : 0,
    scenario,
    matchScore: score,
    ...rest,
  };
}

export function countCases(cases: readonly RunCase[]): CaseCounts {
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

type RunOrigin = Pick<RunHead, "reported" | "scorer">;

/** Runs compare only under one scorer. Reported runs and those of 0.1.0 have none. */
export function areComparable(a: RunOrigin, b: RunOrigin): boolean {
  return a.reported === b.reported && a.scorer === b.scorer;
}

export function compareCases(
  baseline: readonly RunCase[],
  cases: readonly RunCase[],
): Omit<BaselineChanges, "run"> {
  const earlier = new Map(baseline.flatMap((one) => keysOf(one).map((key) => [key, one])));
  const changes: Omit<BaselineChanges, "run"> = { regressions: [], fixes: [] };
  for (const after of cases) {
    const before = keysOf(after).flatMap((key) => earlier.get(key) ?? [])[0];
    const kind = before && changeOf(before, after);
    if (kind) changes[kind].push({ before, after });
  }
  return changes;
}

/** A case with no outcome, such as a reported one, changes by turning to or from `fail`. */
function changeOf(before: RunCase, after: RunCase): keyof RunChanges | undefined {
  const [was, is] = [before, after].map(comparableOf);
  if (was && is) return changeBetween(was, is);
  if (fails(before) === fails(after)) return undefined;
  return fails(after) ? "regressions" : "fixes";
}

function comparableOf(one: RunCase): ComparableResult | undefined {
  const { scenario, outcome, threshold, leader, withoutExample, matchScore: score } = one;
  if (!scenario || !outcome) return undefined;
  return {
    scenario,
    verdict: fails(one) ? "fail" : "pass",
    outcome,
    threshold,
    leader,
    score,
    withoutExample,
  };
}

function fails({ verdict }: RunCase): boolean {
  return verdict === "fail";
}

/** The keys that match a case with the baseline's, best first. A relabelled scenario is new. */
function keysOf({ scenario, name, input }: RunCase): string[] {
  if (scenario) return [`${scenario.id} ${"shouldSelect" in scenario && scenario.shouldSelect}`];
  const json = JSON.stringify(input ?? {});
  const byName = [`both ${JSON.stringify(name)} ${json}`, `name ${name}`];
  return json === "{}" ? byName : [...byName, `input ${json}`];
}
