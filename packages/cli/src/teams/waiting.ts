import type { WaitingVersion } from "@skillplane/contracts";
import type { Command } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { sourceFilterOption, teamFilterOption } from "../terminal/ownership-options.ts";
import { table } from "../terminal/table.ts";

export function addWaiting(program: Command): void {
  program
    .command("waiting")
    .description("list the versions at the release gate, and whom and what each waits for")
    .addOption(teamFilterOption())
    .addOption(sourceFilterOption())
    .option("--for-me", "only those that you can approve")
    .action(async (filter) => {
      const client = connect();
      const versions = await allItems(
        (page) => client.listWaiting({ ...filter, ...page }),
        "versions",
      );
      print({ versions }, () => describeWaiting(versions));
    });
}

function describeWaiting(versions: WaitingVersion[]): string {
  if (versions.length === 0) return "Nothing waits.";
  const rows = versions.map((waiting) => [
    waiting.ref,
    waiting.version.author ?? "",
    waiting.version.createdAt,
    forWhom(waiting),
    reasonsOf(waiting).join("; "),
  ]);
  const mine = versions.filter(({ mayApprove }) => mayApprove);
  return paragraphs(
    table(["VERSION", "BY", "SINCE", "FOR", "WHY"], rows),
    mine[0] && `You can approve ${mine.length}. Start with: skillplane review ${mine[0].ref}`,
  );
}

function forWhom({ team, approvalsMissing, check, needsCheck }: WaitingVersion): string {
  if (needsCheck && check === "failed") return "its author";
  if (approvalsMissing === 0) return "its check";
  return team ?? "any operator";
}

function reasonsOf({ version, approvalsMissing, check, needsCheck }: WaitingVersion): string[] {
  const reasons: string[] = [];
  if (version.approval && approvalsMissing > 0) {
    const { approvals, needed } = version.approval;
    reasons.push(`has ${approvals.length} of ${count(needed, "approval")}`);
  }
  if (check === "failed") reasons.push("failed its impact check");
  else if (needsCheck && (check === "pending" || approvalsMissing === 0)) {
    reasons.push("is being checked");
  }
  return reasons;
}
