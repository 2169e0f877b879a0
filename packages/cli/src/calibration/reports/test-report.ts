import {
  type AlsoFiring,
  type CaseResult,
  type Comparison,
  type Impact,
  type Overlap,
  type RunChanges,
  type Scenario,
  scorerName,
  type TestRun,
} from "@skillplane/contracts";
import { canFailCheck, totalsOf } from "@skillplane/selector/counting";
import { count, paragraphs } from "../../terminal/output.ts";
import { alsoFiresSummary, alsoFiresWarning, describeAlsoFires } from "./also-fires.ts";
import { describeFindings, fails, type ListedResult, titleOf } from "./findings.ts";
import { describeOverlaps, overlapTable } from "./overlaps.ts";

export const OVERLAPS_SHOWN = 20;
export const REMOVED = "Removed or relabelled";
export const RIVALS = "Rivals of the changed skills";
export const DROPPED = "Scenarios that go with their skill";
export const HOW_TO_REMOVE =
  "Scenarios belong in a skill's evals/ folder. To let them go, pass --allow-removed.";

type IgnoredBaseline = NonNullable<TestRun["ignoredBaseline"]> & { skill: string };

/** What fails a comparison, besides a regression. */
export interface CheckOptions {
  allowRemoved?: boolean;
  failOnAlsoFires?: boolean;
}

interface Tested extends CheckOptions {
  scorer: string;
  results: CaseResult[];
  /** Needed only if `results` leaves some out. */
  totals?: Comparison["totals"];
  /** Against the base, if there is one. Pinned baselines do not record what else fired. */
  changes?: RunChanges & Partial<Impact>;
  /** The base's scenarios that a skill which still exists no longer has, or labels otherwise. */
  removed?: Scenario[];
  dropped?: Comparison["dropped"];
  /** Pinned runs that count as absent, since another scorer made them. */
  ignoredBaselines?: IgnoredBaseline[];
  /** With a base, the changed skills' rivals. Without one, all pairs if there are no scenarios. */
  overlaps?: Overlap[];
  /** Files of scenarios that could not be read. */
  problems: string[];
  /** The folder that was tested, unless it was a server's catalogue. */
  dir?: string;
  /** The source whose tree was compared with a server's catalogue. */
  source?: string;
}

export interface TestReport extends Tested {
  passed: boolean;
  totals: Comparison["totals"];
}

export function testReport(tested: Tested): TestReport {
  const { problems, results, totals = totalsOf(results) } = tested;
  const faults = [problems, blocking(tested), blockingRemovals(tested), blockingAlsoFires(tested)];
  return { passed: faults.every(({ length }) => length === 0), ...tested, totals };
}

/** With a base the regressions, and otherwise every failure. */
function faultsOf({ results, changes }: Tested): ListedResult[] {
  return changes?.regressions ?? results.filter(fails).map((after) => ({ after }));
}

/** The results that fail the check. */
export function blocking(tested: Tested): ListedResult[] {
  return faultsOf(tested).filter(({ after }) => canFailCheck(after.scenario));
}

export function blockingRemovals({ removed = [], allowRemoved }: Tested): Scenario[] {
  return allowRemoved ? [] : removed.filter(canFailCheck);
}

/**
 * A scenario says which skill a message needs, and not that it needs no other. So a skill that also
 * fires may be right, and fails the check only on request.
 */
export function blockingAlsoFires({ changes, failOnAlsoFires }: Tested): AlsoFiring[] {
  const all = failOnAlsoFires ? (changes?.alsoFires ?? []) : [];
  return all.filter(({ results }) => results.some(({ scenario }) => canFailCheck(scenario)));
}

/** The results worth listing, under their headings. */
export function sectionsOf(report: TestReport): [heading: string, findings: ListedResult[]][] {
  const faults = faultsOf(report);
  const faulty = new Set(faults.map(({ after }) => after.scenario.id));
  const tolerated = report.results
    .filter((result) => fails(result) && !faulty.has(result.scenario.id))
    .map((after) => ({ after }));
  const saved = report.results
    .filter(({ savedByExample, scenario }) => savedByExample && !faulty.has(scenario.id))
    .map((after) => ({ after }));
  const kind = report.changes ? "Regressions" : "Failures";
  const sections: [string, ListedResult[]][] = [
    [kind, blocking(report)],
    [
      `${kind} that are model-labelled, and fail no check`,
      faults.filter(({ after }) => !canFailCheck(after.scenario)),
    ],
    ["Failing, but no regression", tolerated],
    ["Fixes", report.changes?.fixes ?? []],
    ["Saved by their own example", saved],
  ];
  return sections.filter(([, findings]) => findings.length > 0);
}

export function removalNotice(report: TestReport): string | undefined {
  const { length } = blockingRemovals(report);
  if (length === 0) return undefined;
  return `The change removes or relabels ${count(length, "scenario")} of the base. ${HOW_TO_REMOVE}`;
}

export function summaryOf({ totals, changes, scorer, source, problems }: TestReport): string {
  const { scenarios, passed, offered, savedByExample } = totals;
  if (scenarios === 0) {
    return problems.length > 0
      ? `No scenario ran, since ${count(problems.length, "file")} of them cannot be read.`
      : "Nothing was tested: no skill has scenarios.";
  }
  const base = source === undefined ? "the base" : "the live catalogue";
  const sentences = [
    `${passed} of ${count(scenarios, "scenario")} passed.`,
    offered > 0 && `In ${offered} of those the skill is offered, not loaded.`,
    savedByExample > 0 && `Their own examples saved ${savedByExample} of them.`,
    changes && `Against ${base}: ${tallyOf(changes)}.`,
    `Scorer: ${scorer}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Never says "0 regressions" alone while a skill also fires. */
export function tallyOf({
  regressions,
  fixes,
  alsoFires = [],
}: RunChanges & Partial<Impact>): string {
  const tally = `${count(regressions.length, "regression")}, ${fixes.length} fixed`;
  return alsoFires.length > 0 ? `${tally}, and ${alsoFiresSummary(alsoFires)}` : tally;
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
  const { totals, changes, overlaps, problems, removed = [], dropped = [], scorer } = report;
  const alsoFires = changes?.alsoFires ?? [];
  const hasRivals = changes && overlaps && overlaps.length > 0;
  return paragraphs(
    problems.map((problem) => `error: ${problem}`).join("\n"),
    ...sectionsOf(report).map(([heading, listed]) => describeFindings(heading, listed)),
    describeAlsoFires(alsoFires),
    list(REMOVED, removed.map(titleOf)),
    list(
      DROPPED,
      dropped.map(({ skill, scenarios }) => `${skill}: ${scenarios}`),
    ),
    hasRivals && describeRivals(overlaps),
    summaryOf(report),
    removalNotice(report),
    pinAgainNotice(report),
    !changes && overlaps && describeOverlaps({ overlaps, scorer }, OVERLAPS_SHOWN),
    totals.scenarios + problems.length === 0 && `Add a scenario with:\n  ${howToAdd(report)}`,
    // Last, where a reader of a long log looks.
    alsoFiresWarning(alsoFires, blockingAlsoFires(report).length > 0 ? "error" : "warning"),
  );
}

function describeRivals(overlaps: Overlap[]): string {
  const more = overlaps.length - OVERLAPS_SHOWN;
  const lines = [RIVALS, overlapTable(overlaps.slice(0, OVERLAPS_SHOWN))];
  return [...lines, ...(more > 0 ? [`--json lists ${more} more.`] : [])].join("\n");
}

function list(heading: string, items: string[]): string | false {
  return items.length > 0 && [heading, ...items.map((item) => `  ${item}`)].join("\n");
}
