// Compares a catalogue with what a change would make of it, for `test --base` on a folder and for
// `sync --dry-run` on a server.

import type { CaseResult, Comparison, Scenario, ScenarioResult } from "@skillplane/contracts";
import { overlapsOfSome } from "../overlaps/overlaps.ts";
import type { LoadedSkill, PlanSource } from "../planning/types.ts";
import { impactBetween } from "./changes.ts";
import { removedScenarios, scenariosForChange, totalsOf } from "./counting.ts";
import { runScenario, runScenarios } from "./run.ts";

export interface Change {
  /** The scenarios from before the change, and those that the skills have after it. */
  before: readonly Scenario[];
  after: readonly Scenario[];
  /** The new name, often the same, of each skill that outlives the change. */
  successors: ReadonlyMap<string, string>;
  /** The skills that are new or edited, by their new names. */
  changed: ReadonlySet<string>;
  /** Judge only by the scenarios that are left after the change. */
  allowRemoved?: boolean | undefined;
}

export interface ComparisonPlan
  extends Pick<Change, "successors" | "changed">,
    Pick<Comparison, "removed" | "dropped"> {
  /** What runs on both sides, under the skills' new names. */
  scenarios: Scenario[];
}

export interface ChangedCatalogue {
  source: PlanSource;
  skills: Iterable<LoadedSkill>;
}

/**
 * Decides which scenarios judge a change, so that their messages can be encoded before they run.
 * `moveTo` gives a scenario the id that it has under another skill.
 */
export function planComparison(
  { before, after, successors, changed, allowRemoved }: Change,
  moveTo: (skill: string, scenario: Scenario) => Scenario,
): ComparisonPlan {
  const inherited: Scenario[] = [];
  const dropped = new Map<string, number>();
  for (const scenario of before) {
    const { skill } = scenario;
    const successor = successors.get(skill);
    if (successor === undefined) dropped.set(skill, (dropped.get(skill) ?? 0) + 1);
    else inherited.push(successor === skill ? scenario : moveTo(successor, scenario));
  }
  return {
    successors,
    changed,
    scenarios: allowRemoved ? [...after] : scenariosForChange(inherited, after),
    removed: removedScenarios(inherited, after),
    dropped: Array.from(dropped, ([skill, scenarios]) => ({ skill, scenarios })),
  };
}

/**
 * Runs the same scenarios on both sides, so a new scenario also shows what the change broke.
 * `applyChange` is called once `before` is no longer needed, so it may change that index in place.
 */
export function compareCatalogues(
  { scenarios, successors, changed, removed, dropped }: ComparisonPlan,
  before: PlanSource,
  applyChange: () => ChangedCatalogue,
): Omit<Comparison, "scorer"> {
  const earlier = runUnderFormerNames(before, scenarios, successors);
  const { source, skills } = applyChange();
  const results = runScenarios(source, scenarios);
  return {
    totals: totalsOf(results),
    results,
    changes: impactBetween(earlier, results),
    removed,
    dropped,
    overlaps: overlapsOfSome(changed, skills, source.vectors),
  };
}

/** The results name each skill as it will be called, so that a plain rename changes nothing. */
export function runUnderFormerNames(
  source: PlanSource,
  scenarios: readonly Scenario[],
  successors: ReadonlyMap<string, string>,
): CaseResult[] {
  const formerNames = new Map(Array.from(successors, ([former, name]) => [name, former]));
  const withRivalsRenamed = <Result extends ScenarioResult>(result: Result): Result => ({
    ...result,
    rivals: result.rivals?.map((rival) => successors.get(rival) ?? rival),
  });
  return scenarios.map((scenario) => {
    const skill = formerNames.get(scenario.skill) ?? scenario.skill;
    const result = runScenario(source, { ...scenario, skill });
    const { withoutExample } = result;
    return {
      ...withRivalsRenamed(result),
      scenario,
      ...(withoutExample && { withoutExample: withRivalsRenamed(withoutExample) }),
    };
  });
}
