import { type MessageReport, Problem } from "@skillplane/contracts";
import type { Command } from "commander";
import { allItems } from "../../connection/all-items.ts";
import { connect } from "../../connection/connect.ts";
import { paragraphs, print } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";
import { demandOf, subjectOf } from "../reports/findings.ts";

export function addReports(program: Command): void {
  const report = program
    .command("report")
    .description("review the messages that runtimes reported as wrongly handled");

  report
    .command("list")
    .description("list the reports that wait, newest first")
    .argument("[name]", "only this skill's")
    .action(async (name) => {
      const client = connect();
      const reports = await allItems((page) => client.listReports({ name, ...page }), "reports");
      print({ reports }, () => describeReports(reports));
    });

  report
    .command("accept <id>")
    .description("keep a report as a scenario, until it is erased")
    .option("--message <text>", "in place of the reported one, such as with names taken out")
    .option("--skill <name>", "in place of the reported one")
    .action(async (id, { message, skill }) => {
      const { scenario } = await connect().acceptReport({ id, message, name: skill });
      const kept = `Kept: ${scenario.skill} ${demandOf(scenario)} "${subjectOf(scenario)}"`;
      const erase = `Erase it with:\n  skillplane report erase ${scenario.skill} ${scenario.id}`;
      print({ scenario }, () => paragraphs(kept, erase));
    });

  report
    .command("erase <name> <scenario>")
    .description("remove an accepted report's scenario, and erase its text from runs and jobs too")
    .action(async (name, id) => {
      const client = connect();
      const { scenarios } = await client.listScenarios({ name });
      if (!scenarios.some((one) => one.id === id && "fromReport" in one)) {
        throw new Problem("not_found", `"${name}" has no erasable scenario "${id}".`);
      }
      print(await client.removeScenario({ name, id }), () => `Erased ${id}.`);
    });

  report
    .command("dismiss <id>")
    .description("delete a report")
    .action(async (id) => {
      print(await connect().dismissReport({ id }), () => `Dismissed ${id}.`);
    });
}

function describeReports(reports: MessageReport[]): string {
  if (reports.length === 0) return "No reports wait.";
  return table(
    ["REPORT", "SKILL", "SHOULD FIRE", "TIMES", "MESSAGE"],
    reports.map(({ id, skill, shouldSelect, times, message }) => [
      id,
      skill,
      shouldSelect ? "yes" : "no",
      times,
      message,
    ]),
  );
}
