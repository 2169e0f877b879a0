import {
  type CaseChange,
  type CaseResult,
  type Comparison,
  isFromReport,
  type Scenario,
} from "@skillplane/contracts";
import { withheld } from "../reports/withheld.ts";

type ComparisonResults = Omit<Comparison, "scorer">;

/**
 * Replaces end users' reported messages with a placeholder. A comparison ends up in pull requests
 * and CI logs, which more people can read than the server, and from which nothing can be erased.
 */
export function withoutReportedText(comparison: ComparisonResults): ComparisonResults {
  const { results, changes, removed, totals, dropped, overlaps } = comparison;
  return {
    totals,
    results: results.map(inResult),
    changes: {
      regressions: changes.regressions.map(inChange),
      fixes: changes.fixes.map(inChange),
      alsoFires: changes.alsoFires.map((one) => ({ ...one, results: one.results.map(inResult) })),
    },
    removed: removed.map(inScenario),
    dropped,
    overlaps,
  };
}

function inChange({ before, after }: CaseChange): CaseChange {
  return { before: inResult(before), after: inResult(after) };
}

function inResult(result: CaseResult): CaseResult {
  return { ...result, scenario: inScenario(result.scenario) };
}

function inScenario(scenario: Scenario): Scenario {
  return isFromReport(scenario) ? withheld(scenario) : scenario;
}
