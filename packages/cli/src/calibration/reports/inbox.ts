import type { Operations, Output, ReportGroup } from "@skillplane/contracts";
import { count, paragraphs } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";

const HOW_TO_DECIDE = `Decide on a group, or on one report, by its id:
  skillplane report accept ID [--skill NAME] [--except REPORT,...]
  skillplane report dismiss ID`;

/** It shows every report of each group, since a decision on the group covers them all. */
export function describeInbox({
  groups,
  total,
  nextCursor,
}: Output<Operations["listReportGroups"]>): string {
  if (groups.length === 0) return "No reports wait.";
  return paragraphs(
    ...groups.map(describeGroup),
    nextCursor &&
      `These are ${groups.length} of ${total} groups. For the next, add --cursor ${nextCursor}.`,
    HOW_TO_DECIDE,
  );
}

function describeGroup(group: ReportGroup): string {
  const { id, reports, times } = group;
  const heading = `${id}  ${demandOf(group)} (${count(reports.length, "message")}, ${count(times, "time")})`;
  const rows = reports.map((report) => [
    "",
    report.id,
    report.times,
    report.misses,
    report.excerpt,
  ]);
  return `${heading}\n${table(["", "REPORT", "TIMES", "MISSES", "MESSAGE"], rows)}`;
}

function demandOf({ skill, guessed, shouldSelect }: ReportGroup): string {
  if (skill === null) return "Unmet demand: no skill covers this";
  if (guessed) return `Probably wants ${skill}`;
  return shouldSelect ? `Wants ${skill}` : `Should not select ${skill}`;
}
