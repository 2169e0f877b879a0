import {
  type AlsoFiring,
  type CaseResult,
  extentOfFiring,
  type Scenario,
} from "@skillplane/contracts";
import type { OutputFile } from "../../terminal/output-file.ts";
import { HOW_TO_NARROW } from "./also-fires.ts";
import { demandOf, explain, fails, type ListedResult, subjectOf } from "./findings.ts";
import {
  blocking,
  blockingAlsoFires,
  blockingRemovals,
  HOW_TO_REMOVE,
  REMOVED,
  type TestReport,
} from "./test-report.ts";

interface TestCase {
  suite: string;
  name: string;
  outcome?: { tag: "failure" | "error" | "skipped"; message: string };
  /** A remark on a case that passes. */
  output?: string;
}

export const JUNIT_FILE: OutputFile = {
  kind: "a JUnit report of these tests",
  recognises: (head) => head.includes('<testsuites name="skillplane"'),
};

/** XML 1.0 cannot hold these, even as references. */
const NOT_XML = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/**
 * One suite a skill. To agree with the exit status, a regression is a failure even if
 * its scenario passes, and a failure that fails no check is skipped.
 */
export function junitReport(report: TestReport): string {
  const blocked = new Map(blocking(report).map((finding) => [finding.after.scenario.id, finding]));
  const cases = [
    ...report.results.map((result) => caseOf(result, blocked.get(result.scenario.id))),
    ...blockingRemovals(report).map(removal),
    ...blockingAlsoFires(report).map(alsoFiring),
    ...report.problems.map(unreadable),
  ];
  const suites = new Map<string, TestCase[]>(cases.map(({ suite }) => [suite, []]));
  for (const testCase of cases) suites.get(testCase.suite)?.push(testCase);

  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="skillplane" ${totals(cases)}>`,
    ...[...suites].flatMap(([name, members]) => [
      `  <testsuite name=${quoted(name)} ${totals(members)}>`,
      `    <properties><property name="scorer" value=${quoted(report.scorer)}/></properties>`,
      ...members.map((member) => `    ${element(member)}`),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function caseOf(result: CaseResult, blocked: ListedResult | undefined): TestCase {
  const { scenario } = result;
  const named = { suite: scenario.skill, name: `${demandOf(scenario)}: ${subjectOf(scenario)}` };
  if (blocked) return { ...named, outcome: { tag: "failure", message: explain(blocked) } };
  if (result.savedByExample) return { ...named, output: explain({ after: result }) };
  if (!fails(result)) return named;
  const reason = scenario.modelLabelled ? "is model-labelled" : "is no regression";
  const message = `Fails, but ${reason}. ${explain({ after: result })}`;
  return { ...named, outcome: { tag: "skipped", message } };
}

function removal(scenario: Scenario): TestCase {
  const name = `${REMOVED}: ${demandOf(scenario)}: ${subjectOf(scenario)}`;
  return { suite: scenario.skill, name, outcome: { tag: "failure", message: HOW_TO_REMOVE } };
}

function alsoFiring(firing: AlsoFiring): TestCase {
  const outcome = { tag: "failure", message: HOW_TO_NARROW } as const;
  return { suite: firing.skill, name: extentOfFiring(firing), outcome };
}

function unreadable(message: string): TestCase {
  return { suite: "scenario files", name: message, outcome: { tag: "error", message } };
}

function element({ suite, name, outcome, output }: TestCase): string {
  const start = `<testcase classname=${quoted(suite)} name=${quoted(name)}`;
  if (output) return `${start}><system-out>${escaped(output)}</system-out></testcase>`;
  if (!outcome) return `${start}/>`;
  return `${start}><${outcome.tag} message=${quoted(outcome.message)}/></testcase>`;
}

function totals(cases: TestCase[]): string {
  const tagged = (tag: string): number =>
    cases.filter(({ outcome }) => outcome?.tag === tag).length;
  return `tests="${cases.length}" failures="${tagged("failure")}" errors="${tagged("error")}" skipped="${tagged("skipped")}"`;
}

function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

function escaped(text: string): string {
  return text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(NOT_XML, "\uFFFD");
}
