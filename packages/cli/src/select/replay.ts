import type { Operations, Output, ReplayDifference } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholePercent } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { describePlan } from "./describe.ts";
import { attachmentOption } from "./options.ts";

export function addReplay(program: Command): void {
  program
    .command("replay")
    .argument("<selection id>")
    .description("rerun a recorded selection, and show what differs")
    .option("--message <message>", "the message, if the record kept none")
    .addOption(attachmentOption())
    .option("--today", "use today's catalogue, not the one that was recorded")
    .action(async (id, { message, attachment: attachments, today }) => {
      const catalogue = today ? "current" : "recorded";
      const result = await connect().replaySelection({ id, catalogue, message, attachments });
      print(result, () => paragraphs(describePlan(result.replayed), compare(result)));
    });
}

function compare({
  record,
  comparable,
  differences,
}: Output<Operations["replaySelection"]>): string {
  if (!comparable)
    return `The selection of ${record.time} had another scorer, so nothing was compared.`;
  if (differences.length === 0) return `Nothing differs from the selection of ${record.time}.`;
  const rows = differences.map(({ name, recorded, replayed, recordedOffer, replayedOffer }) => [
    name,
    describeSide(recorded, recordedOffer),
    describeSide(replayed, replayedOffer),
  ]);
  return table(["DIFFERS", "RECORDED", "REPLAYED"], rows);
}

function describeSide(
  selected: ReplayDifference["recorded"],
  offer: ReplayDifference["recordedOffer"],
): string {
  if (offer) return `${offer.ref}, offered, ${wholePercent(offer.confidence)}`;
  if (!selected) return "not selected";
  const { ref, via, score, loaded } = selected;
  return `${ref}, ${via}, ${score.toFixed(2)}${loaded ? "" : ", summary only"}`;
}
