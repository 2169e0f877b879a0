import type { CaseResult, RunChanges, Scenario } from "@skillplane/contracts";
import type { PlanSource } from "../planning/types.ts";
import { passes, runScenarios } from "./run.ts";

/** A scenario that only one run has, or that was relabelled between them, is no change. */
export function compareRuns(
  before: readonly CaseResult[],
  after: readonly CaseResult[],
): RunChanges {
  const earlier = new Map(before.map((result) => [keyOf(result.scenario), result]));
  const changes: RunChanges = { regressions: [], fixes: [] };
  for (const result of after) {
    const was = earlier.get(keyOf(result.scenario));
    if (!was || was.verdict === result.verdict) continue;
    changes[passes(result) ? "fixes" : "regressions"].push({ before: was, after: result });
  }
  return changes;
}

/** Every scenario, of any skill, whose verdict differs between two states of a catalogue. */
export function impactOf(
  before: PlanSource,
  after: PlanSource,
  scenarios: readonly Scenario[],
): RunChanges {
  // None can be skipped: a changed skill shifts the rarity of its words for all the others.
  return compareRuns(runScenarios(before, scenarios), runScenarios(after, scenarios));
}

function keyOf(scenario: Scenario): string {
  return scenario.kind === "selection" ? `${scenario.id} ${scenario.shouldSelect}` : scenario.id;
}
