import type { CaseResult, RunChanges, Scenario } from "@skillplane/contracts";
import { THRESHOLD } from "../confidence/scale.ts";
import type { PlanSource } from "../planning/types.ts";
import { runScenarios } from "./run.ts";

/** What is compared of a scenario's result. */
export type Standing = Pick<
  CaseResult,
  "scenario" | "verdict" | "outcome" | "score" | "threshold" | "leader"
>;

/** For a step down to be a regression, the score must change by this factor and by this amount. */
const CLEAR_CHANGE = { factor: 1.5, amount: 0.01 };
/** For a lost first place to be one, the rival must lead by this factor and by this amount. */
const CLEAR_LEAD = { factor: 1.05, amount: 0.25 };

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

function movedClearly(before: Standing, after: Standing): boolean {
  // A render, or a skill that loads as a dependency or by name, has no border to be near.
  if (!isDecidedByScore(before) || !isDecidedByScore(after)) return true;
  const [was, is] = [relativeScore(before), relativeScore(after)];
  return is === 0 || exceeds(Math.max(was, is), Math.min(was, is), CLEAR_CHANGE);
}

function isDecidedByScore(result: Standing): boolean {
  return result.outcome === "loaded" ? relativeScore(result) >= 1 : result.outcome !== undefined;
}

/** 1 where the skill loads. */
function relativeScore({ score = 0, threshold = THRESHOLD }: Standing): number {
  return threshold === null ? 0 : score / threshold;
}

function exceeds(high: number, low: number, { factor, amount }: typeof CLEAR_LEAD): boolean {
  return high >= factor * low && high - low >= amount;
}

function lostFirstPlace(before: Standing, { leader, score = 0 }: Standing): boolean {
  const wasFirst = isWanted(before) && before.verdict === "pass" && before.leader === undefined;
  return wasFirst && leader !== undefined && exceeds(leader.score, score, CLEAR_LEAD);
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
