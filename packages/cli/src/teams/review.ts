import type { Client } from "@skillplane/client";
import {
  CURRENT,
  describeApprovals,
  isBareName,
  Problem,
  type ReviewedVersion,
  type SkillInfo,
} from "@skillplane/contracts";
import type { Command } from "commander";
import { describeImpact, waitForImpact } from "../calibration/server/impact-command.ts";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { describeFinding } from "../terminal/findings.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { fields } from "../terminal/table.ts";
import { describeDiff } from "../versions/describe-diff.ts";

const REF = "name@version, or a name if just one of its versions waits";

export function addReview(program: Command): void {
  program
    .command("review")
    .description("show a waiting version's diff from current, its findings and its impact")
    .argument("<ref>", REF)
    .action(async (written) => {
      const client = connect();
      const skill = await findWaiting(client, written);
      const { name, ref, team, version, findings } = skill;
      const diff = await client.diffVersions({ name, from: CURRENT, to: version.number });
      const impact = await waitForImpact(client, ref);
      print({ ref, team, version, diff, findings, impact }, () =>
        paragraphs(
          describeRequest(skill),
          describeDiff(diff),
          findings.map(describeFinding).join("\n") || "No findings.",
          describeImpact(impact),
          nextSteps(skill),
        ),
      );
    });

  program
    .command("approve")
    .description("approve someone else's waiting version")
    .argument("<ref>", REF)
    .action(async (written) => {
      const client = connect();
      const { name, version } = await findWaiting(client, written);
      const approved = await client.approveVersion({ name, number: version.number });
      print(approved, () => `Approved ${approved.ref}. ${whatFollows(approved)}`);
    });

  program
    .command("reject")
    .description("reject a waiting version, or withdraw your own")
    .argument("<ref>", REF)
    .requiredOption("--reason <text>", "why, for its author and the audit trail")
    .action(async (written, { reason }) => {
      const client = connect();
      const { name, version } = await findWaiting(client, written);
      const rejected = await client.rejectVersion({ name, number: version.number, reason });
      print(rejected, () => `Rejected ${rejected.ref}.`);
    });
}

/** A bare name must have just one waiting version, or an unseen newer one might be approved. */
async function findWaiting(client: Client, ref: string): Promise<SkillInfo> {
  if (!isBareName(ref)) return client.getSkill({ ref });
  const { name } = await client.listLabels({ name: ref });
  const all = await allItems((page) => client.listWaiting({ name, ...page }), "versions");
  const [only, other] = all;
  if (!only) throw new Problem("not_waiting", `No version of "${name}" waits.`);
  if (!other) return client.getSkill({ ref: only.ref });
  const refs = all.map((waiting) => waiting.ref).join(", ");
  throw new Problem("invalid_input", `Several versions wait: ${refs}. Name one.`);
}

function describeRequest({ ref, team, version }: SkillInfo): string {
  const { author, cause, createdAt, approval } = version;
  const rejection = approval?.rejection;
  return `${ref}\n${fields({
    Made: `${createdAt} by ${author} (${cause})`,
    Team: team,
    Approvals: approval && describeApprovals(approval),
    Rejected: rejection && `by ${rejection.by}: ${rejection.reason}`,
  })}`;
}

function nextSteps({ ref, version: { gated, approval } }: SkillInfo): string | undefined {
  if (!gated || !approval || approval.rejection) return undefined;
  return `skillplane approve ${ref}\nskillplane reject ${ref} --reason "..."`;
}

function whatFollows({ gated, current, approval }: ReviewedVersion): string {
  if (current) return "It is released, and current.";
  if (!gated) return "It is released, but current has not moved to it.";
  const missing = approval.needed - approval.approvals.length;
  if (missing > 0) return `It needs ${count(missing, "more approval")}.`;
  return "It is released once its impact check passes.";
}
