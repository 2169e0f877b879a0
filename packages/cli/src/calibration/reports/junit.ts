import type { CaseResult } from "@skillplane/contracts";
import { blocking, causeOf, demandOf, fails, subjectOf, type TestReport } from "./test-report.ts";

interface TestCase {
  suite: string;
  name: string;
  outcome?: { tag: "failure" | "error" | "skipped"; message: string };
}

/** XML 1.0 cannot hold these, even as references. */
const NOT_XML = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** One suite a skill. A failure that the base shares is skipped, so the file agrees with the exit status. */
export function junitReport(report: TestReport): string {
  const blocked = new Set(blocking(report).map(({ scenario }) => scenario.id));
  const cases = [
    ...report.results.map((result) => caseOf(result, blocked.has(result.scenario.id))),
    ...report.problems.map(unreadable),
  ];
  const suites = new Map<string, TestCase[]>(cases.map(({ suite }) => [suite, []]));
  for (const testCase of cases) suites.get(testCase.suite)?.push(testCase);

  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="skillplane" ${totals(cases)}>`,
    ...[...suites].flatMap(([name, members]) => [
      `  <testsuite name=${quoted(name)} ${totals(members)}>`,
      ...members.map((member) => `    ${element(member)}`),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function caseOf(result: CaseResult, blocks: boolean): TestCase {
  const { scenario } = result;
  const named = { suite: scenario.skill, name: `${demandOf(scenario)}: ${subjectOf(scenario)}` };
  if (!fails(result)) return named;
  const message = `${blocks ? "" : "Fails in the base too: "}${causeOf(result)}`;
  return { ...named, outcome: { tag: blocks ? "failure" : "skipped", message } };
}

function unreadable(message: string): TestCase {
  return { suite: "scenario files", name: message, outcome: { tag: "error", message } };
}

function element({ suite, name, outcome }: TestCase): string {
  const start = `<testcase classname=${quoted(suite)} name=${quoted(name)}`;
  if (!outcome) return `${start}/>`;
  return `${start}><${outcome.tag} message=${quoted(outcome.message)}/></testcase>`;
}

function totals(cases: TestCase[]): string {
  const tagged = (tag: string): number =>
    cases.filter(({ outcome }) => outcome?.tag === tag).length;
  return `tests="${cases.length}" failures="${tagged("failure")}" errors="${tagged("error")}" skipped="${tagged("skipped")}"`;
}

function quoted(text: string): string {
  const escaped = text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `"${escaped.replace(NOT_XML, "\uFFFD")}"`;
}
