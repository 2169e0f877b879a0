import { type ListedSelection, turnOutcome } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const NOT_KEPT = "(not kept)";

export function addSelections(program: Command): void {
  program
    .command("selections")
    .description("list the selections that sessions recorded, newest first")
    .addOption(
      new Option(
        "--outcome <outcome>",
        "only those that selected a skill, only offered some, did neither, or that the model recovered",
      ).choices(turnOutcome.options),
    )
    .option("--session <id>", "only this session's")
    .option("--limit <count>", "how many to list, up to 500", wholeNumber, 50)
    .option("--cursor <cursor>", "go on from an earlier list")
    .action(async ({ session, ...request }) => {
      const client = connect();
      const page = await (session === undefined
        ? client.listAllSelections(request)
        : client.listSelections({ session, ...request }));
      print(page, () =>
        paragraphs(
          describeSelections(page.selections),
          page.nextCursor && `For older ones, add --cursor ${page.nextCursor}.`,
        ),
      );
    });
}

function describeSelections(selections: ListedSelection[]): string {
  if (selections.length === 0)
    return "No such selections are recorded. Only those in a session are.";
  return table(
    ["SELECTION", "TIME", "OUTCOME", "SKILLS", "MESSAGE"],
    selections.map((selection) => [
      selection.id,
      selection.time.slice(0, 16).replace("T", " "),
      selection.outcome,
      skillsOf(selection),
      selection.message ?? NOT_KEPT,
    ]),
  );
}

/** The skills that explain the outcome. A shortlist is long, so only its best is named. */
function skillsOf({ outcome, misses, selected, shortlist = [] }: ListedSelection): string {
  if (misses.length > 0) return `missed ${namesOf(misses)}`;
  if (outcome === "selected") return namesOf(selected);
  return namesOf(shortlist.slice(0, 1)) + (shortlist.length > 1 ? ` +${shortlist.length - 1}` : "");
}

function namesOf(skills: readonly { name: string }[]): string {
  return skills.map(({ name }) => name).join(", ");
}
