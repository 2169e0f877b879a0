import {
  type AlsoFiring,
  extentOfFiring,
  type Overlap,
  type Scenario,
} from "@skillplane/contracts";
import { paragraphs, wholePercent } from "../../terminal/output.ts";
import type { OutputFile } from "../../terminal/output-file.ts";
import { ALSO_FIRES, HOW_TO_NARROW, MESSAGES_SHOWN, SKILLS_NAMED } from "./also-fires.ts";
import { demandOf, explain, type ListedResult, subjectOf } from "./findings.ts";
import { code, listOf, section } from "./markdown-text.ts";
import { groundsOf } from "./overlaps.ts";
import {
  DROPPED,
  howToAdd,
  OVERLAPS_SHOWN,
  pinAgainNotice,
  REMOVED,
  RIVALS,
  removalNotice,
  sectionsOf,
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
  const { problems, totals, changes, overlaps = [], removed = [], dropped = [] } = report;
  const alsoFires = changes?.alsoFires ?? [];
  const text = paragraphs(
    headingOf(report),
    alertOn(alsoFires),
    summaryOf(report),
    removalNotice(report),
    pinAgainNotice(report),
    section("Unreadable files", problems.map(code)),
    ...sectionsOf(report).map(([heading, listed]) => section(heading, listed.map(findingItem))),
    section(ALSO_FIRES, alsoFires.map(alsoFiringItem)),
    section(REMOVED, removed.map(scenarioItem)),
    section(
      DROPPED,
      dropped.map(({ skill, scenarios }) => `${code(skill)}: ${scenarios}`),
    ),
    section(changes ? RIVALS : "Skills that compete", overlaps.map(overlapItem), OVERLAPS_SHOWN),
    totals.scenarios === 0 && `Add a scenario with ${code(howToAdd(report))}.`,
  );
  return `${text}\n`;
}

function headingOf({ passed, changes }: TestReport): string {
  if (!passed) return `${HEADING} failed`;
  return changes?.alsoFires?.length ? `${HEADING} passed with a warning` : HEADING;
}

/** GitHub shows this as a coloured box, and other renderers as a quotation. */
function alertOn(alsoFires: AlsoFiring[]): string | false {
  const named = alsoFires.slice(0, SKILLS_NAMED).map((firing) => `**${headlineOf(firing)}.**`);
  const lines = ["[!WARNING]", ...named, HOW_TO_NARROW];
  return named.length > 0 && lines.map((line) => `> ${line}`).join("\n");
}

function headlineOf(firing: AlsoFiring): string {
  return `${code(firing.skill)} ${extentOfFiring(firing)}`;
}

function alsoFiringItem(firing: AlsoFiring): string {
  const messages = firing.results.map(
    ({ scenario }) => `${code(subjectOf(scenario))}, meant for ${code(scenario.skill)}`,
  );
  return `${headlineOf(firing)}\n${listOf(messages, MESSAGES_SHOWN, "  ")}`;
}

function findingItem(finding: ListedResult): string {
  return `${scenarioItem(finding.after.scenario)}: ${code(explain(finding))}`;
}

function scenarioItem(scenario: Scenario): string {
  return `${code(scenario.skill)} ${demandOf(scenario)} ${code(subjectOf(scenario))}`;
}

function overlapItem(overlap: Overlap): string {
  const { skills, similarity } = overlap;
  return `${skills.map(code).join(" and ")}, ${wholePercent(similarity)} alike: ${code(groundsOf(overlap))}`;
}
