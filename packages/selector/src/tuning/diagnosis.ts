import type { CalibrationOutcome, CaseResult } from "@skillplane/contracts";
import { fallsShort, winningRivalOf } from "../scenarios/changes.ts";
import type { CalibrationEvidence } from "./evidence.ts";

const LEAST_SCENARIOS = 5;

/** What goes wrong for one skill. */
export interface SkillFaults {
  skill: string;
  /** Its own messages that do not load it. */
  missed: CaseResult[];
  /** Messages that load it and should not. */
  misfired: CaseResult[];
  /** Other skills' messages that it wins in their place. */
  stolen: CaseResult[];
}

export interface Diagnosis {
  /** Only of the skills that have any. */
  faults: SkillFaults[];
  /** Set when tuning triggers is pointless: the calibration's outcome. */
  stop?: CalibrationOutcome;
}

/** The second stage: sorts the failures by the skill that could fix them. */
export function diagnose(evidence: CalibrationEvidence): Diagnosis {
  const byName = new Map<string, SkillFaults>(
    evidence.targets.map(({ name }) => [
      name,
      { skill: name, missed: [], misfired: [], stolen: [] },
    ]),
  );
  for (const result of evidence.results) {
    const { scenario } = result;
    if (!fallsShort(result) || scenario.kind !== "selection") continue;
    byName.get(scenario.skill)?.[scenario.shouldSelect ? "missed" : "misfired"].push(result);
    byName.get(winningRivalOf(result) ?? "")?.stolen.push(result);
  }
  const faults = [...byName.values()].filter(
    ({ missed, misfired, stolen }) => missed.length + misfired.length + stolen.length > 0,
  );
  const stop = tooFewScenarios(evidence) ?? (faults.length === 0 ? NOTHING_TO_FIX : undefined);
  return stop ? { faults, stop } : { faults };
}

const NOTHING_TO_FIX: CalibrationOutcome = {
  offered: false,
  reason: "nothing_to_fix",
  why: "There is nothing to fix: no message is missed, only offered, wrongly loaded or taken from another skill.",
};

/** Counts the tuned skills' own scenarios, and those of skills whose messages they win. */
export function tooFewScenarios({
  targets,
  results,
}: CalibrationEvidence): CalibrationOutcome | undefined {
  const tuned = new Set(targets.map(({ name }) => name));
  const displaced = new Set(
    results
      .filter((result) => tuned.has(winningRivalOf(result) ?? ""))
      .map(({ scenario }) => scenario.skill),
  );
  const { length } = results.filter(
    ({ scenario: { kind, skill } }) =>
      kind === "selection" && (tuned.has(skill) || displaced.has(skill)),
  );
  if (length >= LEAST_SCENARIOS) return undefined;
  return {
    offered: false,
    reason: "too_few_scenarios",
    why: `There are too few scenarios to tell whether a change helps: ${length}, where it takes at least ${LEAST_SCENARIOS} messages. Add more.`,
  };
}
