import type { VersionInfo, WrittenSkill } from "@skillplane/contracts";
import type { Command } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { ifMatchOption } from "../terminal/if-match.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { describeDiff } from "./describe-diff.ts";

export function addHistory(program: Command): void {
  program
    .command("versions <name>")
    .description("list a skill's versions, newest first")
    .action(async (name) => {
      const client = connect();
      const versions = await allItems((page) => client.listVersions({ name, ...page }), "versions");
      const header = ["NUMBER", "SEMVER", "MADE", "BY", "CAUSE", "LABELS"];
      print({ versions }, () => table(header, versions.map(versionRow)));
    });

  program
    .command("diff")
    .description("compare two versions of a skill")
    .argument("<name>")
    .argument("[from]", "a number, semver, range, label or digest (default: the one before `to`)")
    .argument("[to]", "the same (default: latest)")
    .action(async (name, from, to) => {
      const diff = await connect().diffVersions({ name, from, to });
      print(diff, () => describeDiff(diff));
    });

  program
    .command("rollback")
    .description("bring back an earlier version's files, as a new version")
    .argument("<name>")
    .argument("[version]", "a number, semver, range, label or digest (default: the previous one)")
    .addOption(ifMatchOption("info NAME@latest"))
    .action(async (name, to, { ifMatch: etag }) => {
      const skill = await connect().rollbackSkill({ name, to, etag });
      print(skill, () =>
        skill.outcome === "unchanged"
          ? `${skill.ref} already has those files.`
          : paragraphs(
              `Made ${skill.ref} with the files of version ${skill.version.restores}.`,
              whyNotCurrent(skill),
            ),
      );
    });
}

function versionRow(version: VersionInfo): (string | number)[] {
  const { number, semver, createdAt, author = "", cause, restores, labels } = version;
  const marks = [...labels];
  if (version.gated && !version.purged) marks.push(`(${gateMark(version)})`);
  if (version.leftBehind) marks.push("(left behind)");
  if (version.purged) marks.push(`(purged by ${version.purged.by}: ${version.purged.reason})`);
  const why = restores === undefined ? cause : `${cause} to ${restores}`;
  return [number, semver, createdAt, author, why, marks.join(" ")];
}

function gateMark({ approval }: VersionInfo): string {
  if (!approval) return "gated";
  const { needed, approvals, rejection } = approval;
  if (rejection) return `rejected by ${rejection.by}: ${rejection.reason}`;
  return `gated, ${approvals.length} of ${count(needed, "approval")}`;
}

function whyNotCurrent({ name, held, version }: WrittenSkill): string | undefined {
  if (version.whyGated) return `It is not current: it ${version.whyGated}.`;
  if (!held) return undefined;
  const move = `skillplane label ${name} current ${version.number}`;
  return `It is not current, since that label is held. To move it: ${move}`;
}
