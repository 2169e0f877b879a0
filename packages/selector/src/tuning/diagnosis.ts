import type { CalibrationOutcome, CaseResult } from "@skillplane/contracts";
import { fallsShort, takerOf } from "../scenarios/changes.ts";
import type { Evidence } from "./evidence.ts";

const LEAST_SCENARIOS = 5;

/** What goes wrong for one skill. */
export interface Faults {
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
  faults: Faults[];
  /** Set when tuning triggers is pointless: the calibration's outcome. */
  stop?: CalibrationOutcome;
}

/** The second stage: sorts the failures by the skill that could fix them. */
export function diagnose(evidence: Evidence): Diagnosis {
  const byName = new Map<string, Faults>(
    evidence.targets.map(({ name }) => [
      name,
      { skill: name, missed: [], misfired: [], stolen: [] },
    ]),
  );
  for (const result of evidence.results) {
    const { scenario } = result;
    if (!fallsShort(result) || scenario.kind !== "selection") continue;
    byName.get(scenario.skill)?.[scenario.shouldSelect ? "missed" : "misfired"].push(result);
    byName.get(takerOf(result) ?? "")?.stolen.push(result);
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

/** The scenarios that can tell are the tuned skills' own, and those of the skills they take from. */
export function tooFewScenarios({ targets, results }: Evidence): CalibrationOutcome | undefined {
  const tuned = new Set(targets.map(({ name }) => name));
  const victims = new Set(
    results
      .filter((result) => tuned.has(takerOf(result) ?? ""))
      .map(({ scenario }) => scenario.skill),
  );
  const { length } = results.filter(
    ({ scenario: { kind, skill } }) =>
      kind === "selection" && (tuned.has(skill) || victims.has(skill)),
  );
  if (length >= LEAST_SCENARIOS) return undefined;
  return {
    offered: false,
    reason: "too_few_scenarios",
    why: `There are too few scenarios to tell whether a change helps: ${length}, where it takes at least ${LEAST_SCENARIOS} messages. Add more.`,
  };
}
