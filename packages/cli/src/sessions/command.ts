import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { count, print } from "../terminal/output.ts";

export function addSession(program: Command): void {
  program
    .command("session")
    .description("erase a conversation")
    .command("delete <session>")
    .description(
      "erase a session, its records, its likely misses and its executions' payloads, for good",
    )
    .action(async (session) => {
      const erased = await connect().deleteSession({ session });
      const records = count(erased.records, "record");
      const reports = count(erased.reports, "report");
      const payloads = `the payloads of ${count(erased.executions, "execution")}`;
      print(erased, () => `Erased the session ${session}, ${records}, ${reports} and ${payloads}.`);
    });
}
