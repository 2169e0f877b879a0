import type { ReplayDifference } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { describePlan } from "./describe.ts";

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("rerun a recorded selection, and show what differs")
    .argument("<selection id>")
    .option("--message <message>", "the message, if the record kept none")
    .option("--today", "use today's catalogue, not the one that was recorded")
    .action(async (id: string, options: { message?: string; today?: boolean }, command) => {
      const catalogue = options.today ? "current" : "recorded";
      const client = await connect();
      const result = await client.replaySelection({ id, catalogue, message: options.message });
      const rows = result.differences.map(({ name, recorded, replayed }) => [
        name,
        describeSide(recorded),
        describeSide(replayed),
      ]);
      print(command, result, () =>
        paragraphs(
          describePlan(result.replayed),
          rows.length > 0
            ? table(["DIFFERS", "RECORDED", "REPLAYED"], rows)
            : `Nothing differs from the selection of ${result.record.time}.`,
        ),
      );
    });
}

function describeSide(side: ReplayDifference["recorded"]): string {
  if (!side) return "not selected";
  return `${side.ref}, ${side.via}, ${side.score.toFixed(2)}${side.loaded ? "" : ", summary only"}`;
}
