import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { describeTest } from "../calibration/reports/test-report.ts";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { checkOutputFile } from "../terminal/output-file.ts";
import { withProgress } from "../terminal/progress.ts";
import { DRY_RUN, describeSync } from "../transfer/import-report.ts";
import { retryOption } from "../transfer/retrier.ts";
import { SYNC_MARKDOWN_FILE, syncMarkdown } from "./preview-markdown.ts";

export function addSync(program: Command): void {
  program
    .command("sync")
    .description("make a source's skills match a tree: create, version, archive and restore them")
    .argument("<path>", "the folder that holds all of the source's skills")
    .requiredOption("--source <id>", "the source that owns these skills")
    .option("--dry-run", "check, show what would change for the scenarios, and write nothing")
    .option("--no-impact", "in a dry run, do not run the scenarios")
    .option("--allow-removed", "in a dry run, accept that scenarios were removed or relabelled")
    .option("--fail-on-also-fires", "in a dry run, fail if a skill newly fires on others' messages")
    .option("--markdown <file>", "also write the report as Markdown")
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
    .action(async (path, given) => {
      const { markdown, impact: compares, allowRemoved, failOnAlsoFires, ...options } = given;
      const preview = compares ? { allowRemoved, failOnAlsoFires } : undefined;
      if (markdown) await checkOutputFile(markdown, SYNC_MARKDOWN_FILE);
      const client = connect();
      const { syncTree } = await import("./sync-tree.ts");
      const { skills, written, impact } = await withProgress((show) =>
        syncTree(client, path, { ...options, preview }, show),
      );

      const isRefused = skills.some(({ status }) => status === "refused");
      const stopped = written ? "Sync again to finish." : "The sync stopped, and wrote nothing.";
      const closing = isRefused ? stopped : options.dryRun && DRY_RUN;
      if (markdown) await writeFile(markdown, syncMarkdown({ skills, impact }, closing));
      print({ source: options.source, written, skills, impact }, () =>
        paragraphs(describeSync(skills), closing, impact && describeTest(impact)),
      );
      if (isRefused || impact?.passed === false) process.exitCode = 1;
    });
}
