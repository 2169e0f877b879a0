import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { type Operations, type Output, scorerName } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../../connection/connect.ts";
import { paragraphs, print } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { alsoFiresWarning, describeAlsoFires } from "../reports/also-fires.ts";
import { describeFindings } from "../reports/findings.ts";
import { tallyOf } from "../reports/test-report.ts";

type Impact = Output<Operations["getImpact"]>;

const POLL_MS = 250;

export function addImpact(program: Command): void {
  program
    .command("impact")
    .description("show the scenarios, of any skill, whose results a version changes")
    .argument("<ref>", "a bare name means the newest version")
    .action(async (ref) => {
      const impact = await waitForImpact(connect(), ref);
      print(impact, () => describeImpact(impact));
      if (impact.status === "failed" || impact.status === "pending") process.exitCode = 1;
    });
}

/** Returns a pending check only if it cannot run. */
export function waitForImpact(client: Client, ref: string): Promise<Impact> {
  return withProgress(async (show) => {
    for (;;) {
      const latest = await client.getImpact({ ref });
      if (latest.status !== "pending" || latest.why) return latest;
      show(`Waiting for the check of ${latest.ref}`);
      await sleep(POLL_MS);
    }
  });
}

export function describeImpact(impact: Impact): string {
  const { ref, status, why, needsCheck, check, regressions, fixes, alsoFires } = impact;
  if (status === "pending") return `The check of ${ref} is pending. ${why}`;
  if (status === "unchecked") {
    return `${ref} was not checked: it was superseded, rejected, released or archived first.`;
  }
  const sections = Object.entries({ Regressions: regressions, Fixes: fixes })
    .filter(([, changes]) => changes.length > 0)
    .map(([heading, changes]) => describeFindings(heading, changes));
  return paragraphs(
    ...sections,
    describeAlsoFires(alsoFires),
    `${ref} ${status}: ${tallyOf(impact)}. Scorer: ${scorerName(check ?? {})}.`,
    needsCheck && status === "failed" && "The release gate holds it. Edit it, or calibrate it.",
    alsoFiresWarning(alsoFires, "warning"),
  );
}
