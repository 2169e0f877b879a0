import { writeFile } from "node:fs/promises";
import { onUsed, Problem } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { describeTest } from "../calibration/reports/test-report.ts";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { checkOutputFile } from "../terminal/output-file.ts";
import { withProgress } from "../terminal/progress.ts";
import { DRY_RUN, describeSync } from "../transfer/import-report.ts";
import { retryOption } from "../transfer/retrier.ts";
import { excludeOption, prefixOption } from "../transfer/tree-options.ts";
import { describeSettings, describeStop } from "./closing.ts";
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
    .addOption(prefixOption())
    .option("--no-prefix", "forget the prefix that the source remembers")
    .addOption(excludeOption())
    .option("--no-exclude", "forget the globs that the source remembers")
    .option("--force", "also replace or archive skills that were edited elsewhere")
    .option(
      "--archive-up-to <n>",
      "the most skills to archive, in place of the usual limit",
      wholeNumber,
    )
    .addOption(
      new Option(
        "--on-used <action>",
        "for a removed or renamed skill that an agent, a skill or a label uses (default: refuse)",
      ).choices(onUsed.options),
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
      const { pastLimit, ...outcome } = await withProgress((show) =>
        syncTree(client, path, { ...options, preview }, show),
      );

      const { skills, written, settings, optionsToPass, impact } = outcome;
      const isRefused = skills.some(({ status }) => status === "refused");
      const stopped = written
        ? "Sync again to finish."
        : paragraphs(pastLimit?.message, describeStop(optionsToPass));
      const closing = isRefused ? stopped : options.dryRun && DRY_RUN;
      if (pastLimit && !isRefused) {
        throw new Problem(pastLimit.code, stopped, { ...pastLimit.extensions, optionsToPass });
      }
      if (markdown) await writeFile(markdown, syncMarkdown({ skills, impact }, closing));
      print({ source: options.source, ...outcome }, () =>
        paragraphs(
          describeSync(skills),
          describeSettings(settings),
          closing,
          impact && describeTest(impact),
        ),
      );
      if (isRefused || impact?.passed === false) process.exitCode = 1;
    });
}
