// The wording of one scenario and of its result, which all reports share.

import {
  type CaseChange,
  type CaseResult,
  decidingResult,
  type Scenario,
  type ScenarioResult,
  savedByExampleMark,
  textOfScenario,
  whatChanged,
} from "@skillplane/contracts";
import { wholePercent } from "../../terminal/output.ts";

const SHOWN_CHARACTERS = 160;

/** A result to list. One that changed has the base's result too. */
export type ListedResult = Pick<CaseChange, "after"> & Partial<CaseChange>;

export function describeFindings(heading: string, findings: ListedResult[]): string {
  const lines = findings.map(
    (finding) => `  ${titleOf(finding.after.scenario)}\n    ${explain(finding)}`,
  );
  return [heading, ...lines].join("\n");
}

export function titleOf(scenario: Scenario): string {
  return `${scenario.skill} ${demandOf(scenario)} "${subjectOf(scenario)}"`;
}

export function describeExpectation(result: CaseResult & { scorer: string }): string {
  const verdict = fails(result) ? "fails" : "passes";
  return `It ${verdict} now, ${explain({ after: result })}. Scorer: ${result.scorer}.`;
}

export function demandOf(scenario: Scenario): string {
  if (scenario.kind === "render") return "should render";
  return scenario.shouldSelect ? "should fire on" : "should not fire on";
}

/** The message or the expected text, as one short line. */
export function subjectOf(scenario: Scenario): string {
  return shortLine(textOfScenario(scenario));
}

export function shortLine(text: string): string {
  const line = text.replace(/\s+/g, " ");
  if (line.length <= SHOWN_CHARACTERS) return line;
  return `${line.slice(0, SHOWN_CHARACTERS - 1).toWellFormed()}…`;
}

/** The outcome or how it changed, and then its cause. */
export function explain({ before, after }: ListedResult): string {
  if (before) {
    const change = { before, after };
    return withCause(whatChanged(change), decidingResult(change));
  }
  const { outcome, savedByExample, withoutExample } = after;
  if (!savedByExample || !withoutExample) return withCause(outcome, after);
  return withCause(
    `${savedByExampleMark(after)}, and otherwise ${withoutExample.outcome}`,
    withoutExample,
  );
}

function withCause(what: string | undefined, result: ScenarioResult): string {
  return what ? `${what}: ${causeOf(result)}` : causeOf(result);
}

function causeOf({ why, score, confidence, wonInstead }: ScenarioResult): string {
  const sure = confidence === undefined ? "" : `, confidence ${wholePercent(confidence)}`;
  const scored = score ? ` (score ${score.toFixed(2)}${sure})` : "";
  return `${why}${scored}${wonInstead ? `; ${wonInstead} won instead` : ""}`;
}

export function fails({ verdict }: CaseResult): boolean {
  return verdict === "fail";
}
