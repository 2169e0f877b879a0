import { CURRENT, orRefuse, type PurgeReport, parseReference } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { count, paragraphs, print } from "../terminal/output.ts";

export function addPurge(program: Command): void {
  program
    .command("purge")
    .description("delete a version's files for good, and leave a tombstone (admin)")
    .argument("<ref>", "name@version, by number, semver or digest")
    .requiredOption("--reason <text>", "why, for the audit trail")
    .action(async (ref, { reason }, command) => {
      const { name, version: selector } = orRefuse(parseReference(ref));
      if (!selector) {
        command.error(
          `error: name one version, as in ${name}@2. \`skillplane versions ${name}\` lists them`,
        );
      }
      const version = ref.slice(ref.lastIndexOf("@") + 1);
      const report = await connect().purgeVersion({ name, version, reason });
      print(report, () => describePurge(report));
    });
}

function describePurge(report: PurgeReport): string {
  const { name, ref, deleted, kept, current, removedLabels, adoptedCopies, unreachable } = report;
  const outcome = [
    `Purged ${ref}: deleted ${count(deleted.length, "file")}.`,
    current
      ? `"${CURRENT}" is ${current}.`
      : `${name} has no current version, so it is not selected.`,
    ...removedLabels
      .filter((label) => label !== CURRENT)
      .map((label) => `Removed the label "${label}".`),
  ];
  const adopted = `Other tenants adopted it, as ${count(adoptedCopies, "version")} that their admins can purge.`;
  return paragraphs(
    outcome.join("\n"),
    kept.length > 0 &&
      list(
        "Kept, since other versions still use them. Purge those too if they hold what must go:",
        kept.map(({ path, usedBy }) => `${path}: ${usedBy.join(", ")}`),
      ),
    list(
      "A purge cannot reach these:",
      adoptedCopies > 0 ? [...unreachable, adopted] : unreachable,
    ),
    "If the version held a key, revoke the key.",
  );
}

function list(heading: string, items: string[]): string {
  return [heading, ...items.map((item) => `  ${item}`)].join("\n");
}
