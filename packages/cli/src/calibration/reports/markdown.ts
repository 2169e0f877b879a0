import type { Overlap, Scenario } from "@skillplane/contracts";
import { paragraphs, printable, wholePercent } from "../../terminal/output.ts";
import type { OutputFile } from "../../terminal/output-file.ts";
import { groundsOf } from "./overlaps.ts";
import {
  demandOf,
  explain,
  type Finding,
  howToAdd,
  OVERLAPS_SHOWN,
  pinAgainNotice,
  REMOVED,
  removalNotice,
  sectionsOf,
  subjectOf,
  summaryOf,
  type TestReport,
} from "./test-report.ts";

const HEADING = "## Skill tests";

export const MARKDOWN_FILE: OutputFile = {
  kind: "a report of these tests",
  recognises: (head) => head.toString().startsWith(HEADING),
};

/** For a pull request's comment or a job's summary. */
export function markdownReport(report: TestReport): string {
  const { passed, problems, results, overlaps = [], removed = [] } = report;
  const text = paragraphs(
    `${HEADING}${passed ? "" : " failed"}`,
    summaryOf(report),
    removalNotice(report),
    pinAgainNotice(report),
    section("Unreadable files", problems.map(code)),
    ...sectionsOf(report).map(([heading, listed]) => section(heading, listed.map(findingItem))),
    section(REMOVED, removed.map(scenarioItem)),
    section("Skills that compete", overlaps.slice(0, OVERLAPS_SHOWN).map(overlapItem)),
    results.length === 0 && `Add a scenario with ${code(howToAdd(report))}.`,
  );
  return `${text}\n`;
}

function section(heading: string, items: string[]): string | false {
  return items.length > 0 && `### ${heading}\n\n${items.map((item) => `- ${item}`).join("\n")}`;
}

function findingItem(finding: Finding): string {
  return `${scenarioItem(finding.after.scenario)}: ${code(explain(finding))}`;
}

function scenarioItem(scenario: Scenario): string {
  return `${code(scenario.skill)} ${demandOf(scenario)} ${code(subjectOf(scenario))}`;
}

function overlapItem(overlap: Overlap): string {
  const { skills, similarity } = overlap;
  return `${skills.map(code).join(" and ")}, ${wholePercent(similarity)} alike: ${code(groundsOf(overlap))}`;
}

/** Backslashes would stop markup, but only a code span also stops links and @mentions. */
function code(text: string): string {
  const line = printable(text.replace(/\s+/g, " "));
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? fence + line + fence : `${fence} ${line} ${fence}`;
}
