import {
  type CaseChange,
  type CaseResult,
  type Overlap,
  type RunChanges,
  type Scenario,
  scorerName,
  type TestRun,
  whatChanged,
} from "@skillplane/contracts";
import { canFailCheck } from "@skillplane/selector/counting";
import { count, paragraphs, wholePercent } from "../../terminal/output.ts";
import { describeOverlaps } from "./overlaps.ts";

const SHOWN_CHARACTERS = 160;
export const OVERLAPS_SHOWN = 20;
export const REMOVED = "Removed or relabelled";
export const HOW_TO_REMOVE =
  "Scenarios belong in a skill's evals/ folder. To let them go, pass --allow-removed.";

type IgnoredBaseline = NonNullable<TestRun["ignoredBaseline"]> & { skill: string };

/** A result to list. One that changed has the base's result too. */
export type Finding = Pick<CaseChange, "after"> & Partial<CaseChange>;

interface Tested {
  scorer: string;
  results: CaseResult[];
  /** Against the base, if there is one. */
  changes?: RunChanges;
  /** The base's scenarios that a skill which still exists no longer has, or labels otherwise. */
  removed?: Scenario[];
  allowRemoved?: boolean;
  /** Pinned runs that count as absent, since another scorer made them. */
  ignoredBaselines?: IgnoredBaseline[];
  /** Shown in place of results when there are no scenarios. */
  overlaps?: Overlap[];
  /** Files of scenarios that could not be read. */
  problems: string[];
  /** The folder that was tested, unless it was a server's catalogue. */
  dir?: string;
}

export interface TestReport extends Tested {
  passed: boolean;
}

export function testReport(tested: Tested): TestReport {
  const faults = [tested.problems, blocking(tested), blockingRemovals(tested)];
  return { passed: faults.every(({ length }) => length === 0), ...tested };
}

/** With a base the regressions, and otherwise every failure. */
function faultsOf({ results, changes }: Tested): Finding[] {
  return changes?.regressions ?? results.filter(fails).map((after) => ({ after }));
}

/** The results that fail the check. */
export function blocking(tested: Tested): Finding[] {
  return faultsOf(tested).filter(({ after }) => canFailCheck(after.scenario));
}

export function blockingRemovals({ removed = [], allowRemoved }: Tested): Scenario[] {
  return allowRemoved ? [] : removed.filter(canFailCheck);
}

/** The results worth listing, under their headings. */
export function sectionsOf(report: TestReport): [heading: string, findings: Finding[]][] {
  const faults = faultsOf(report);
  const faulty = new Set(faults.map(({ after }) => after.scenario.id));
  const tolerated = report.results
    .filter((result) => fails(result) && !faulty.has(result.scenario.id))
    .map((after) => ({ after }));
  const kind = report.changes ? "Regressions" : "Failures";
  const sections: [string, Finding[]][] = [
    [kind, blocking(report)],
    [
      `${kind} that are model-labelled, and fail no check`,
      faults.filter(({ after }) => !canFailCheck(after.scenario)),
    ],
    ["Failing, but no regression", tolerated],
    ["Fixes", report.changes?.fixes ?? []],
  ];
  return sections.filter(([, findings]) => findings.length > 0);
}

export function removalNotice(report: TestReport): string | undefined {
  const { length } = blockingRemovals(report);
  if (length === 0) return undefined;
  return `The change removes or relabels ${count(length, "scenario")} of the base. ${HOW_TO_REMOVE}`;
}

export function summaryOf({ results, changes, scorer }: TestReport): string {
  if (results.length === 0) return "Nothing was tested: no skill has scenarios.";
  const passing = results.length - results.filter(fails).length;
  const offered = results.filter(isOnlyOffered).length;
  const sentences = [
    `${passing} of ${count(results.length, "scenario")} passed.`,
    offered > 0 && `In ${offered} of those the skill is offered, not loaded.`,
    changes &&
      `Against the base: ${count(changes.regressions.length, "regression")}, ${changes.fixes.length} fixed.`,
    `Scorer: ${scorer}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function isOnlyOffered({ scenario, outcome }: CaseResult): boolean {
  return scenario.kind === "selection" && scenario.shouldSelect && outcome === "offered";
}

export function pinAgainNotice({ ignoredBaselines = [] }: TestReport): string | undefined {
  if (ignoredBaselines.length === 0) return undefined;
  const baselines = ignoredBaselines.map((one) => `${one.skill} (by ${scorerName(one)})`);
  return `A baseline that another scorer made counts as absent: ${baselines.join(", ")}. Pin again with "skillplane test --pin".`;
}

export function howToAdd({ dir }: TestReport): string {
  return `skillplane expect NAME "a message that should select it"${dir ? " --dir PATH" : ""}`;
}

export function describeTest(report: TestReport): string {
  const { results, overlaps, problems, removed = [], scorer } = report;
  return paragraphs(
    problems.map((problem) => `error: ${problem}`).join("\n"),
    ...sectionsOf(report).map(([heading, listed]) => describeFindings(heading, listed)),
    removed.length > 0 &&
      [REMOVED, ...removed.map((scenario) => `  ${titleOf(scenario)}`)].join("\n"),
    summaryOf(report),
    removalNotice(report),
    pinAgainNotice(report),
    overlaps && describeOverlaps({ overlaps, scorer }, OVERLAPS_SHOWN),
    results.length === 0 && `Add a scenario with:\n  ${howToAdd(report)}`,
  );
}

export function describeFindings(heading: string, findings: Finding[]): string {
  const lines = findings.map(
    (finding) => `  ${titleOf(finding.after.scenario)}\n    ${explain(finding)}`,
  );
  return [heading, ...lines].join("\n");
}

function titleOf(scenario: Scenario): string {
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
  return shortLine(scenario.kind === "render" ? scenario.expected : scenario.message);
}

export function shortLine(text: string): string {
  const line = text.replace(/\s+/g, " ");
  if (line.length <= SHOWN_CHARACTERS) return line;
  return `${line.slice(0, SHOWN_CHARACTERS - 1).toWellFormed()}…`;
}

/** The outcome or how it changed, and then its cause. */
export function explain({ before, after }: Finding): string {
  const what = before ? whatChanged({ before, after }) : after.outcome;
  return what ? `${what}: ${causeOf(after)}` : causeOf(after);
}

function causeOf({ why, score, confidence, wonInstead }: CaseResult): string {
  const sure = confidence === undefined ? "" : `, confidence ${wholePercent(confidence)}`;
  const scored = score ? ` (score ${score.toFixed(2)}${sure})` : "";
  return `${why}${scored}${wonInstead ? `; ${wonInstead} won instead` : ""}`;
}

export function fails({ verdict }: CaseResult): boolean {
  return verdict === "fail";
}
