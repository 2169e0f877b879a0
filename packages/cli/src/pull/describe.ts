import { count, paragraphs } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { DRY_RUN } from "../transfer/import-report.ts";
import type { Counts, PulledSkill } from "./row.ts";

const STATUSES = ["pulled", "unchanged", "new", "refused"] as const;
const STOPPED = "The pull stopped, and wrote nothing.";

export function describePull(
  skills: readonly PulledSkill[],
  { dryRun, isStopped }: { dryRun: boolean; isStopped: boolean },
): string {
  const having = (wanted: PulledSkill["status"]): PulledSkill[] =>
    skills.filter(({ status }) => status === wanted);
  const refusals = having("refused").map(({ name, error }) => `refused: ${name}: ${error}`);
  if (isStopped) return paragraphs(refusals.join("\n"), STOPPED);

  const pulled = having("pulled");
  const rows = pulled.map(({ name, scenarios, triggers, path }) => [
    name,
    describeCounts(scenarios),
    describeCounts(triggers),
    path,
  ]);
  const totals = STATUSES.filter((status) => having(status).length > 0).map(
    (status) => `${having(status).length} ${status}`,
  );
  const files = count(pulled.flatMap((skill) => skill.files).length, "file");
  return paragraphs(
    rows.length > 0 && table(["SKILL", "SCENARIOS", "TRIGGERS", "PATH"], rows),
    `${count(skills.length, "skill")}: ${totals.join(", ")}`,
    dryRun ? DRY_RUN : rows.length > 0 && `Changed ${files}. Review them, and commit.`,
  );
}

function describeCounts(counts: Counts): string {
  const parts = Object.entries(counts).filter(([, amount]) => amount > 0);
  return parts.map(([what, amount]) => `${amount} ${what}`).join(", ") || "-";
}

export function warningAboutReports(skills: readonly PulledSkill[]): string | undefined {
  const reported = skills.filter(({ reportedMessages }) => reportedMessages > 0);
  if (reported.length === 0) return undefined;
  const total = reported.reduce((sum, { reportedMessages }) => sum + reportedMessages, 0);
  return (
    `This pull holds ${count(total, "message")} from end users' reports, for ` +
    `${reported.map(({ name }) => name).join(", ")}. Git cannot forget them, and ` +
    "`skillplane report erase` does not reach a repository. Read them before you commit."
  );
}
