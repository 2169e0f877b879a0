import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { DRY_RUN, describeSync } from "../transfer/import-report.ts";
import { retryOption } from "../transfer/retrier.ts";

export function addSync(program: Command): void {
  program
    .command("sync")
    .description("make a source's skills match a tree: create, version, archive and restore them")
    .argument("<path>", "the folder that holds all of the source's skills")
    .requiredOption("--source <id>", "the source that owns these skills")
    .option("--dry-run", "check and report, and write nothing")
    .option("--force", "also replace or archive skills that were edited elsewhere")
    .option(
      "--archive-up-to <n>",
      "the most skills to archive, in place of the usual limit",
      wholeNumber,
    )
    .option("--take-over", "take skills of the same name that are not this source's (admins)")
    .option("--allow-secrets", "store what looks like a secret but is none (admins)")
    .option("--allow-reserved", "allow names that start with claude or anthropic (admins)")
    .addOption(retryOption())
    .action(async (path, options) => {
      const client = connect();
      const { syncTree } = await import("./sync-tree.ts");
      const { skills, written } = await withProgress((show) =>
        syncTree(client, path, options, show),
      );

      const isRefused = skills.some(({ status }) => status === "refused");
      const stopped = written ? "Sync again to finish." : "The sync stopped, and wrote nothing.";
      print({ source: options.source, written, skills }, () =>
        paragraphs(describeSync(skills), isRefused ? stopped : options.dryRun && DRY_RUN),
      );
      if (isRefused) process.exitCode = 1;
    });
}
