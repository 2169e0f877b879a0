import type { CaseResult, Overlap, RunChanges, Scenario } from "@skillplane/contracts";
import { count, paragraphs } from "../../terminal/output.ts";
import { describeOverlaps } from "./overlaps.ts";

const SHOWN_CHARACTERS = 160;
export const OVERLAPS_SHOWN = 20;

interface Tested {
  results: CaseResult[];
  /** Against the base, if there is one. */
  changes?: RunChanges | undefined;
  /** Shown in place of results when there are no scenarios. */
  overlaps?: Overlap[] | undefined;
  /** Files of scenarios that could not be read. */
  problems: string[];
  /** The folder that was tested, unless it was a server's catalogue. */
  dir?: string;
}

export interface TestReport extends Tested {
  passed: boolean;
}

export function testReport(tested: Tested): TestReport {
  return { passed: tested.problems.length + blocking(tested).length === 0, ...tested };
}

/** The results that fail the check: with a base its regressions, and otherwise every failure. */
export function blocking({ results, changes }: Tested): CaseResult[] {
  return changes?.regressions.map(({ after }) => after) ?? results.filter(fails);
}

/** The results worth listing, under their headings. */
export function sectionsOf(report: TestReport): [heading: string, results: CaseResult[]][] {
  const blocked = new Set(blocking(report).map(({ scenario }) => scenario.id));
  const known = report.results.filter(
    (result) => fails(result) && !blocked.has(result.scenario.id),
  );
  const sections: [string, CaseResult[]][] = [
    [report.changes ? "Regressions" : "Failures", blocking(report)],
    ["Failing, as in the base", known],
    ["Fixes", report.changes?.fixes.map(({ after }) => after) ?? []],
  ];
  return sections.filter(([, results]) => results.length > 0);
}

export function summaryOf({ results, changes }: TestReport): string {
  if (results.length === 0) return "Nothing was tested: no skill has scenarios.";
  const passing = results.length - results.filter(fails).length;
  const summary = `${passing} of ${count(results.length, "scenario")} passed.`;
  if (!changes) return summary;
  const regressions = count(changes.regressions.length, "regression");
  return `${summary} Against the base: ${regressions}, ${changes.fixes.length} fixed.`;
}

export function howToAdd({ dir }: TestReport): string {
  return `skillplane expect NAME "a message that should select it"${dir ? " --dir PATH" : ""}`;
}

export function describeTest(report: TestReport): string {
  const { results, overlaps, problems } = report;
  return paragraphs(
    problems.map((problem) => `error: ${problem}`).join("\n"),
    ...sectionsOf(report).map(([heading, listed]) => describeResults(heading, listed)),
    summaryOf(report),
    overlaps && describeOverlaps(overlaps, OVERLAPS_SHOWN),
    results.length === 0 && `Add a scenario with:\n  ${howToAdd(report)}`,
  );
}

export function describeResults(heading: string, results: CaseResult[]): string {
  const lines = results.map((result) => {
    const { scenario } = result;
    return `  ${scenario.skill} ${demandOf(scenario)} "${subjectOf(scenario)}"\n    ${causeOf(result)}`;
  });
  return [heading, ...lines].join("\n");
}

export function describeExpectation(result: CaseResult): string {
  return `It ${fails(result) ? "fails" : "passes"} now: ${causeOf(result)}.`;
}

export function demandOf(scenario: Scenario): string {
  if (scenario.kind === "render") return "should render";
  return scenario.shouldSelect ? "should fire on" : "should not fire on";
}

/** The message or the expected text, as one short line. */
export function subjectOf(scenario: Scenario): string {
  return shortLine(scenario.kind === "render" ? scenario.expected : scenario.message);
}

export function shortLine(text: string): string {
  const line = text.replace(/\s+/g, " ");
  if (line.length <= SHOWN_CHARACTERS) return line;
  return `${line.slice(0, SHOWN_CHARACTERS - 1).toWellFormed()}…`;
}

export function causeOf({ why, score, wonInstead }: CaseResult): string {
  const scored = score ? ` (score ${score.toFixed(2)})` : "";
  return `${why}${scored}${wonInstead ? `; ${wonInstead} won instead` : ""}`;
}

export function fails({ verdict }: CaseResult): boolean {
  return verdict === "fail";
}
