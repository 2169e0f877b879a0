import type { CaseResult, RunChanges, Scenario } from "@skillplane/contracts";
import type { PlanSource } from "../planning/types.ts";
import { runScenarios } from "./run.ts";

/** What is compared of a scenario's result. */
export type Standing = Pick<CaseResult, "scenario" | "verdict" | "outcome" | "score" | "leader">;

/** A score must move by this factor, or a rival lead by it, before a loss counts as a regression. */
const CLEAR_MARGIN = 1.3;

const STEPS = { missed: 0, offered: 1, loaded: 2 };

/** Higher is better: 0 is a failure, and a skill that should be selected has 2 when it loads. */
export function gradeOf(result: Standing): number {
  return isWanted(result) && result.outcome
    ? STEPS[result.outcome]
    : Number(result.verdict === "pass");
}

/** Whether a result could be better: it fails, or its skill is only offered where it should load. */
export function fallsShort(result: Standing): boolean {
  return gradeOf(result) < (isWanted(result) ? STEPS.loaded : 1);
}

/** The skill that has the place which a scenario's own skill should have, if another has it. */
export function takerOf(result: CaseResult): string | undefined {
  return isWanted(result) && fallsShort(result)
    ? (result.wonInstead ?? result.leader?.name)
    : undefined;
}

/**
 * Any step up is a fix. A step down is a regression only by a clear margin, since every new skill
 * moves the others' scores a little, and so tips the cases that were on a border.
 */
export function changeBetween(before: Standing, after: Standing): keyof RunChanges | undefined {
  const step = gradeOf(after) - gradeOf(before);
  if (step > 0) return "fixes";
  const isWorse = (step < 0 && movedClearly(before, after)) || lostFirstPlace(before, after);
  return isWorse ? "regressions" : undefined;
}

function movedClearly({ score: was = 0 }: Standing, { score: is = 0 }: Standing): boolean {
  // An unmoved score means another cause, such as an opt-out, a new threshold or a render.
  return is === was || Math.max(is, was) >= CLEAR_MARGIN * Math.min(is, was);
}

function lostFirstPlace(before: Standing, { leader, score = 0 }: Standing): boolean {
  const wasFirst = isWanted(before) && before.verdict === "pass" && before.leader === undefined;
  return wasFirst && leader !== undefined && leader.score >= CLEAR_MARGIN * score;
}

function isWanted({ scenario }: Standing): boolean {
  return scenario.kind === "selection" && scenario.shouldSelect;
}

/** A scenario that only one run has, or that was relabelled between them, is no change. */
export function compareRuns(
  before: readonly CaseResult[],
  after: readonly CaseResult[],
): RunChanges {
  const earlier = new Map(before.map((result) => [keyOf(result.scenario), result]));
  const changes: RunChanges = { regressions: [], fixes: [] };
  for (const result of after) {
    const was = earlier.get(keyOf(result.scenario));
    const kind = was && changeBetween(was, result);
    if (kind) changes[kind].push({ before: was, after: result });
  }
  return changes;
}

/** Every scenario, of any skill, that fares differently in two states of a catalogue. */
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
