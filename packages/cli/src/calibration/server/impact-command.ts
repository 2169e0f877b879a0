import { setTimeout as sleep } from "node:timers/promises";
import type { Operations, Output } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../../connection/connect.ts";
import { count, paragraphs, print } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { describeResults } from "../reports/test-report.ts";

type Impact = Output<Operations["getImpact"]>;

const POLL_MS = 250;

export function addImpact(program: Command): void {
  program
    .command("impact")
    .description("show the scenarios, of any skill, whose results a version changes")
    .argument("<ref>", "a bare name means the newest version")
    .action(async (ref: string, _: object, command: Command) => {
      const client = await connect();
      const impact = await withProgress(async (show) => {
        for (;;) {
          const latest = await client.getImpact({ ref });
          if (latest.status !== "pending") return latest;
          show(`Waiting for the check of ${latest.ref}`);
          await sleep(POLL_MS);
        }
      });
      print(command, impact, () => describeImpact(impact));
      if (impact.status === "failed") process.exitCode = 1;
    });
}

function describeImpact({ ref, status, gated, regressions, fixes }: Impact): string {
  if (status === "unchecked") {
    return `${ref} was not checked: it was superseded, overridden or archived first.`;
  }
  const sections = Object.entries({ Regressions: regressions, Fixes: fixes })
    .filter(([, changes]) => changes.length > 0)
    .map(([heading, changes]) =>
      describeResults(
        heading,
        changes.map(({ after }) => after),
      ),
    );
  return paragraphs(
    ...sections,
    `${ref} ${status}: ${count(regressions.length, "regression")}, ${fixes.length} fixed.`,
    gated && status === "failed" && "The release gate holds it. Edit it, or calibrate it.",
  );
}
