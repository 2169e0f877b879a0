import type { Client } from "@skillplane/client";
import { type ExecutionStatus, executionStatus } from "@skillplane/contracts";
import { type Command, InvalidArgumentError, Option } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { count, paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { describeExecution, describePayloads, executionTable } from "./describe.ts";

type Filter = {
  skill?: string;
  agent?: string;
  trace?: string;
  parent?: string;
  session?: string;
  artifact?: string;
  status?: ExecutionStatus;
  since?: string;
  until?: string;
};

export function addExecutions(program: Command): void {
  const executions = program.command("executions").description("find, read, score and erase runs");

  withFilters(executions.command("list", { isDefault: true }))
    .description("list executions, newest first")
    .option("--limit <count>", "how many, up to 500", wholeNumber, 20)
    .option("--cursor <cursor>", "go on from an earlier page")
    .action(async (options) => {
      const page = await connect().listExecutions(toQuery(options));
      print(page, () =>
        paragraphs(
          page.executions.length > 0 ? executionTable(page.executions) : "No executions.",
          page.nextCursor && `For older ones, add --cursor ${page.nextCursor}`,
        ),
      );
    });

  executions
    .command("show <id>")
    .description("show an execution")
    .option("--payloads", "with its inputs, outputs, calls and violations (operators)")
    .action(async (executionId, options) => {
      const client = connect();
      const execution = await client.getExecution({ executionId });
      const payloads = options.payloads && (await client.getExecutionPayloads({ executionId }));
      print({ ...execution, payloads }, () =>
        paragraphs(describeExecution(execution), payloads && describePayloads(payloads)),
      );
    });

  executions
    .command("score")
    .description("score an execution; higher is better")
    .argument("<id>")
    .argument("<name>")
    .argument("<value>", "a number", decimal)
    .option("--artifact <id>", "score one of its artifacts instead")
    .action(async (executionId, name, value, { artifact }) => {
      const scored = await connect().scoreExecution({ executionId, name, value, artifact });
      print(scored, () => describeExecution(scored));
    });

  withFilters(executions.command("erase"))
    .description("erase for good the payloads of one execution, or of all that match (admins)")
    .argument("[id]")
    .action(async (id, filter, command) => {
      const isFiltered = Object.values(filter).some(Boolean);
      if (isFiltered === Boolean(id)) command.error("error: give either an id or a filter");
      const erased = await erase(id, filter);
      print({ erased }, () => `Erased the payloads of ${count(erased.length, "execution")}.`);
    });
}

function withFilters(command: Command): Command<[], Filter> {
  return command
    .option("--skill <ref>", "a name for every version, or a reference for one")
    .option("--agent <name>")
    .option("--trace <id>")
    .option("--parent <id>", "the parent execution")
    .option("--session <id>")
    .option("--artifact <id>", "those that produced it")
    .addOption(new Option("--status <status>").choices(executionStatus.options))
    .option("--since <time>", "started then or later, such as 2026-05-01", moment)
    .option("--until <time>", "started before then", moment);
}

function toQuery({ trace, parent, ...rest }: Filter): Parameters<Client["listExecutions"]>[0] {
  return { ...rest, traceId: trace, parentExecutionId: parent };
}

async function erase(id: string | undefined, filter: Filter): Promise<string[]> {
  const client = connect();
  const found = id
    ? [{ executionId: id }]
    : await allItems(
        (page) => client.listExecutions({ ...toQuery(filter), ...page }),
        "executions",
      );
  const ids = found.map(({ executionId }) => executionId);
  for (const executionId of ids) await client.eraseExecutionPayloads({ executionId });
  return ids;
}

function moment(value: string): string {
  const time = /^\d{4}-\d\d-\d\d/.test(value) && new Date(value).toJSON();
  if (time) return time;
  throw new InvalidArgumentError("It must be a date or time such as 2026-05-01T09:30Z.");
}

function decimal(value: string): number {
  if (/^-?\d*\.?\d+$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a number.");
}
