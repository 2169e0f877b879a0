import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { Problem, type ReaderStatus } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

const POLL_MS = 250;
/** How long to tolerate a reported fault. The report may be from before the rebuild that cures it. */
const FAULT_GRACE_MS = 8000;

export function addRebuild(program: Command): void {
  program
    .command("rebuild")
    .description("empty the read models' tables, and replay them from the logs")
    .action(async () => {
      const client = connect();
      const { startedAt } = await client.rebuildReadModels();
      const rebuilt = await withProgress((show) => waitForTables(client, startedAt, show));
      print({ rebuilt }, () => `Rebuilt ${rebuilt.join(", ")}.`);
    });
}

/** Resolves to their names, once they hold every event from before the rebuild. */
async function waitForTables(
  client: Client,
  startedAt: string,
  show: (status: string) => void,
): Promise<string[]> {
  let lastFaultless = Date.now();
  for (;;) {
    const { processes } = await client.getStatus();
    const tables = processes
      .flatMap(({ readers }) => readers)
      .filter(({ kind }) => kind === "tables");
    const behind = tables.filter(({ waitingSince }) => waitingSince && waitingSince <= startedAt);
    if (behind.length === 0) return namesOf(tables);

    const stopped = behind.find(({ fault }) => fault !== undefined);
    if (!stopped) {
      lastFaultless = Date.now();
    } else if (Date.now() - lastFaultless > FAULT_GRACE_MS) {
      throw new Problem("internal", `The rebuild of ${stopped.name} has stopped: ${stopped.fault}`);
    }
    show(`Rebuilding ${namesOf(behind).join(", ")}`);
    await sleep(POLL_MS);
  }
}

function namesOf(readers: ReaderStatus[]): string[] {
  return [...new Set(readers.map(({ name }) => name))].sort();
}
