import {
  type CaseResult,
  type Impact,
  type RunChanges,
  type Scenario,
  withoutExamples,
} from "@skillplane/contracts";
import { THRESHOLD } from "../confidence/scale.ts";
import type { PlanSource } from "../planning/types.ts";
import { alsoFiring } from "./also-fires.ts";
import { runScenarios } from "./run.ts";

/** The fields of a scenario's result that decide whether it got better or worse. */
export type ComparableResult = Pick<
  CaseResult,
  "scenario" | "verdict" | "outcome" | "score" | "threshold" | "leader" | "withoutExample"
>;

/** A lower grade is a regression only if the score moved by this factor and this amount. */
const CLEAR_CHANGE = { factor: 1.5, amount: 0.01 };
/** Losing first place is a regression only if the rival leads by this factor and this amount. */
const CLEAR_LEAD = { factor: 1.05, amount: 0.25 };

const GRADES = { missed: 0, offered: 1, loaded: 2 };

/** A result as a number: 0 fails, 1 passes, and 2 means that a wanted skill was loaded. */
export function gradeOf(result: ComparableResult): number {
  return isWanted(result) && result.outcome
    ? GRADES[result.outcome]
    : Number(result.verdict === "pass");
}

/** Whether a result could be better: it fails, or its skill is only offered where it should load. */
export function fallsShort(result: ComparableResult): boolean {
  return gradeOf(result) < (isWanted(result) ? GRADES.loaded : 1);
}

/** The other skill that won a message on which the scenario's own skill fell short, if any. */
export function winningRivalOf(result: CaseResult): string | undefined {
  return isWanted(result) && fallsShort(result)
    ? (result.wonInstead ?? result.leader?.name)
    : undefined;
}

/**
 * A scenario whose message is an example of its skill always passes, which hides harm to similar
 * messages. So if it is an example before and after, the runs without that example are compared
 * too.
 */
export function changeBetween(
  before: ComparableResult,
  after: ComparableResult,
): keyof RunChanges | undefined {
  const bare = withoutExamples({ before, after });
  return changeInOneRun(before, after) ?? (bare && changeInOneRun(bare.before, bare.after));
}

/**
 * Any rise in grade is a fix. A fall is a regression only if the score moved by a clear margin,
 * since every new skill shifts the others' scores a little and can tip a borderline case.
 */
function changeInOneRun(
  before: ComparableResult,
  after: ComparableResult,
): keyof RunChanges | undefined {
  const gain = gradeOf(after) - gradeOf(before);
  if (gain > 0) return "fixes";
  const isWorse = (gain < 0 && movedClearly(before, after)) || lostFirstPlace(before, after);
  return isWorse ? "regressions" : undefined;
}

function movedClearly(before: ComparableResult, after: ComparableResult): boolean {
  // No margin applies to a render, or to a skill that loads as a dependency or by name.
  if (!isDecidedByScore(before) || !isDecidedByScore(after)) return true;
  const [was, is] = [relativeScore(before), relativeScore(after)];
  return is === 0 || exceeds(Math.max(was, is), Math.min(was, is), CLEAR_CHANGE);
}

function isDecidedByScore(result: ComparableResult): boolean {
  return result.outcome === "loaded" ? relativeScore(result) >= 1 : result.outcome !== undefined;
}

/** The score divided by the skill's threshold, so the skill loads at 1. */
function relativeScore({ score = 0, threshold = THRESHOLD }: ComparableResult): number {
  return threshold === null ? 0 : score / threshold;
}

function exceeds(high: number, low: number, { factor, amount }: typeof CLEAR_LEAD): boolean {
  return high >= factor * low && high - low >= amount;
}

function lostFirstPlace(
  before: ComparableResult,
  { leader, score = 0 }: ComparableResult,
): boolean {
  const wasFirst = isWanted(before) && before.verdict === "pass" && before.leader === undefined;
  return wasFirst && leader !== undefined && exceeds(leader.score, score, CLEAR_LEAD);
}

function isWanted({ scenario }: ComparableResult): boolean {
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

/** The regressions and fixes between two runs of the same scenarios, and what now also fires. */
export function impactBetween(before: readonly CaseResult[], after: readonly CaseResult[]): Impact {
  return { ...compareRuns(before, after), alsoFires: alsoFiring(before, after) };
}

/** Every scenario, of any skill, that fares differently in two states of a catalogue. */
export function impactOf(
  before: PlanSource,
  after: PlanSource,
  scenarios: readonly Scenario[],
): Impact {
  // None can be skipped: a changed skill shifts the rarity of its words for all the others.
  return impactBetween(runScenarios(before, scenarios), runScenarios(after, scenarios));
}

function keyOf(scenario: Scenario): string {
  return scenario.kind === "selection" ? `${scenario.id} ${scenario.shouldSelect}` : scenario.id;
}
