import { isFromReport, Problem, REPORT_GROUP_PREFIX } from "@skillplane/contracts";
import type { Command } from "commander";
import { allItems } from "../../connection/all-items.ts";
import { connect } from "../../connection/connect.ts";
import {
  commaList,
  count,
  isJsonOutput,
  paragraphs,
  print,
  warn,
  wholeNumber,
} from "../../terminal/output.ts";
import { titleOf } from "../reports/findings.ts";
import { describeInbox } from "../reports/inbox.ts";

const MESSAGE_IS_FOR_ONE =
  "error: --message is for one report. Give its id in place of the group's";
const EXCEPT_IS_FOR_GROUPS = `error: --except is for a group, whose id starts with ${REPORT_GROUP_PREFIX}`;

export function addReports(program: Command): void {
  const report = program
    .command("report")
    .description("review the messages that were reported, or that likely missed a skill");

  report
    .command("list")
    .description("list the reports that wait, grouped by meaning, largest group first")
    .argument("[name]", "only this skill's")
    .option("--limit <groups>", "how many groups to list, up to 500", wholeNumber, 20)
    .option("--cursor <cursor>", "go on from an earlier list")
    .action(async (name, paging) => {
      const client = connect();
      const inbox = await client.listReportGroups({ name, ...paging });
      const reports = isJsonOutput()
        ? await allItems((page) => client.listReports({ name, ...page }), "reports")
        : [];
      warn(...inbox.warnings);
      print({ reports, ...inbox }, () => describeInbox(inbox));
    });

  report
    .command("accept <id>")
    .description("keep a group of reports, or one, as scenarios, until they are erased")
    .option("--skill <name>", "reassign to this skill")
    .option("--message <text>", "in place of one report's own, such as with names taken out")
    .option("--except <ids>", "leave these reports of the group waiting", commaList)
    .action(async (id, { message, skill, except }, command) => {
      if (isGroup(id) && message !== undefined) command.error(MESSAGE_IS_FOR_ONE);
      if (!isGroup(id) && except) command.error(EXCEPT_IS_FOR_GROUPS);
      await (isGroup(id) ? acceptGroup(id, skill, except) : acceptOne(id, skill, message));
    });

  report
    .command("erase <name> <scenario>")
    .description("remove an accepted report's scenario, and erase its text from runs and jobs too")
    .action(async (name, id) => {
      const client = connect();
      const { scenarios } = await client.listScenarios({ name });
      if (!scenarios.some((one) => one.id === id && isFromReport(one))) {
        throw new Problem("not_found", `"${name}" has no erasable scenario "${id}".`);
      }
      print(await client.removeScenario({ name, id }), () => `Erased ${id}.`);
    });

  report
    .command("dismiss <id>")
    .description("delete a group of reports, or one")
    .option("--except <ids>", "leave these reports of the group waiting", commaList)
    .action(async (id, { except }, command) => {
      if (!isGroup(id) && except) command.error(EXCEPT_IS_FOR_GROUPS);
      const client = connect();
      if (!isGroup(id)) return print(await client.dismissReport({ id }), () => `Dismissed ${id}.`);
      const dismissed = await client.dismissReportGroup({ id, except });
      print(dismissed, () => `Dismissed ${count(dismissed.reports.length, "report")}.`);
    });
}

function isGroup(id: string): boolean {
  return id.startsWith(REPORT_GROUP_PREFIX);
}

async function acceptOne(id: string, name?: string, message?: string): Promise<void> {
  const { scenario } = await connect().acceptReport({ id, message, name });
  const erase = `Erase it with:\n  skillplane report erase ${scenario.skill} ${scenario.id}`;
  print({ scenario }, () => paragraphs(`Kept: ${titleOf(scenario)}`, erase));
}

async function acceptGroup(id: string, name?: string, except?: string[]): Promise<void> {
  const accepted = await connect().acceptReportGroup({ id, name, except });
  const { skill, scenarios } = accepted;
  print(accepted, () =>
    scenarios.length === 0
      ? "None of its reports still wait."
      : paragraphs(
          `Kept ${count(scenarios.length, "scenario")} for ${skill}: ${scenarios.join(", ")}`,
          `Learn from them with:\n  skillplane calibrate ${skill}`,
          `Erase one with:\n  skillplane report erase ${skill} SCENARIO`,
        ),
  );
}
