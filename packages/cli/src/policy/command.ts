import { type Policy, severities } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { ifMatchOption } from "../terminal/if-match.ts";
import { commaList, print, remark, wholeNumber } from "../terminal/output.ts";
import { fields } from "../terminal/table.ts";

const LISTS = [
  "allowTools",
  "denyTools",
  "allowPermissions",
  "denyPermissions",
  "reviewedSources",
] as const;

export function addPolicy(program: Command): void {
  const policy = program.command("policy").description("show or set what new versions must meet");

  policy
    .command("show", { isDefault: true })
    .description("show the tenant's policy")
    .action(async () => {
      const current = await connect().getPolicy({});
      print(current, () => describePolicy(current));
    });

  policy
    .command("set")
    .description(
      'change the given parts of it (admins); a list replaces the old one, "" empties it',
    )
    .option("--allow-tools <list>", "the tools a version may name; * is any text", commaList)
    .option("--deny-tools <list>", "tools it may not name, even if allowed", commaList)
    .option("--allow-permissions <list>", "the permissions it may ask for", commaList)
    .option("--deny-permissions <list>", "permissions it may not ask for", commaList)
    .option("--text-only", "refuse scripts and binaries")
    .option("--no-text-only", "accept them")
    .addOption(
      new Option("--refuse-findings <severity>", "refuse findings this severe or worse").choices([
        ...severities,
        "none",
      ]),
    )
    .option("--release-gate", "keep a new version from current until it is released")
    .option("--no-release-gate", "make a new version current at once")
    .option("--approvals <n>", "how many other people must approve a new version", wholeNumber)
    .option(
      "--reviewed-sources <list>",
      "sources reviewed in Git, which need no approval",
      commaList,
    )
    .option("--draft-examples", "have the server's model draft examples for each new skill")
    .option("--no-draft-examples", "do not")
    .addOption(ifMatchOption("policy"))
    .action(async ({ ifMatch, ...options }, command) => {
      if (Object.keys(options).length === 0) command.error("error: give a part to change");
      const refuseFindings = options.refuseFindings === "none" ? null : options.refuseFindings;
      const client = connect();
      const before = await client.getPolicy({});
      // With the etag just read, a concurrent change is refused and not silently lost.
      const etag = ifMatch ?? before.etag;
      const changed = await client.setPolicy({ ...options, refuseFindings, etag });
      remarkOnDropped(before, changed);
      print(changed, () => describePolicy(changed));
    });
}

function remarkOnDropped(before: Policy, after: Policy): void {
  for (const list of LISTS) {
    const dropped = before[list].filter((pattern) => !after[list].includes(pattern));
    if (dropped.length > 0) remark(`Dropped from ${list}: ${dropped.join(", ")}`);
  }
}

function describePolicy(policy: Policy & { etag: string }): string {
  const list = (items: string[]): string => items.join(", ") || "none";
  return fields({
    "Allow tools": list(policy.allowTools),
    "Deny tools": list(policy.denyTools),
    "Allow permissions": list(policy.allowPermissions),
    "Deny permissions": list(policy.denyPermissions),
    "Text only": policy.textOnly ? "yes" : "no",
    "Refuse findings": policy.refuseFindings ?? "none",
    "Release gate": policy.releaseGate ? "on" : "off",
    Approvals: String(policy.approvals),
    "Reviewed sources": list(policy.reviewedSources),
    "Draft examples": policy.draftExamples ? "on" : "off",
    ETag: policy.etag,
  });
}
