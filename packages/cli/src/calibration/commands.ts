import { writeFile } from "node:fs/promises";
import { type CalibrationOutcome, optimiser } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { checkOutputFile } from "../terminal/output-file.ts";
import { withLocalTree } from "../transfer/tree-options.ts";
import { describeExpectation } from "./reports/findings.ts";
import { describeJob } from "./reports/job.ts";
import { JUNIT_FILE, junitReport } from "./reports/junit.ts";
import { MARKDOWN_FILE, markdownReport } from "./reports/markdown.ts";
import { describeOutcome } from "./reports/outcome.ts";
import { describeOverlaps } from "./reports/overlaps.ts";
import { describeTest } from "./reports/test-report.ts";
import { YES } from "./server/apply.ts";
import { calibrateOnServer } from "./server/calibrate.ts";
import { addImpact } from "./server/impact-command.ts";
import { addJobs } from "./server/job-commands.ts";
import { addReports } from "./server/report-commands.ts";
import { expectOnServer, overlapsOnServer, testOnServer } from "./server/scenarios.ts";

const SCENARIOS = [
  "--scenarios <file>",
  "more scenarios, in JSON, JSON Lines, YAML or CSV",
] as const;

export function addCalibration(program: Command): void {
  withLocalTree(program.command("test"))
    .description("run every skill's scenarios against the whole catalogue")
    .argument(
      "[refs...]",
      "on a server, only these skills or versions; one name is also that of the rows of --scenarios that have none",
    )
    .option(...SCENARIOS)
    .addOption(
      new Option("--base <path|git ref>", "fail only on scenarios that fare better there").implies({
        dir: ".",
      }),
    )
    .option("--allow-removed", "with --base, accept that scenarios were removed or relabelled")
    .option("--fail-on-also-fires", "with --base, fail if a skill newly fires on others' messages")
    .addOption(onServer("--pin", "make these runs the baselines").conflicts(["base", "scenarios"]))
    .option("--junit <file>", "also write the report as JUnit XML")
    .option("--markdown <file>", "also write the report as Markdown")
    .action(async (refs, options, command) => {
      if (options.dir && refs.length > (options.scenarios ? 1 : 0))
        command.error(
          "error: --dir tests every skill, so name none, or one for the rows of --scenarios",
        );
      if (options.allowRemoved && !options.base)
        command.error("error: --allow-removed needs --base");
      if (options.failOnAlsoFires && !options.base)
        command.error("error: --fail-on-also-fires needs --base");
      if (options.junit) await checkOutputFile(options.junit, JUNIT_FILE);
      if (options.markdown) await checkOutputFile(options.markdown, MARKDOWN_FILE);
      const report = await (options.dir === undefined
        ? testOnServer(refs, options)
        : (await import("./local/test.ts")).testLocally(options.dir, {
            ...options,
            name: refs[0],
          }));

      if (options.junit) await writeFile(options.junit, junitReport(report));
      if (options.markdown) await writeFile(options.markdown, markdownReport(report));
      print(report, () => describeTest(report));
      if (!report.passed) process.exitCode = 1;
    });

  withLocalTree(program.command("calibrate [name]"))
    .description("tune a skill's triggers on its scenarios")
    .option("--all", "tune all skills as one change; a server's model drafts missing examples")
    .option(...SCENARIOS)
    .addOption(
      new Option("--dry-run", "with --dir, show the change without writing it").conflicts("apply"),
    )
    .option("--apply", "on a server, apply the candidate if there is one")
    .option(...YES)
    .addOption(onServer("--notes <text>", "what a model should change, or know when it drafts"))
    .addOption(onServer("--optimiser <name>", "use only this one").choices(optimiser.options))
    .addOption(
      onServer("--budget <tokens>", "with --all, the most for the model").argParser(wholeNumber),
    )
    .addOption(onServer("--no-wait", "return once the job is queued").conflicts("apply"))
    .action(async (name, options, command) => {
      if ((name === undefined) !== Boolean(options.all)) {
        command.error("error: give either a skill's name or --all");
      }
      if (options.all && options.optimiser === "model") {
        command.error("error: with --all, the only --optimiser to choose is built-in");
      }
      if (options.budget !== undefined && !options.all)
        command.error("error: --budget needs --all");
      const { dir } = options;
      if (dir === undefined) {
        const job = await calibrateOnServer(name, options);
        print(job, () => describeJob(job));
        if (options.wait && !isSuccess(job.result?.outcome)) process.exitCode = 1;
        return;
      }

      const { calibrateLocally } = await import("./local/calibrate.ts");
      const { outcome, written, scorer } = await calibrateLocally({ ...options, dir, name });

      const files = written.map((path) => `Wrote ${path}`).join("\n");
      print({ ...outcome, scorer, written }, () =>
        paragraphs(describeOutcome(outcome), `Scorer: ${scorer}.`, files),
      );
      if (!isSuccess(outcome)) process.exitCode = 1;
    });

  withLocalTree(program.command("overlaps"))
    .description("list the skills that compete for the same messages")
    .argument("[name]", "only those that compete with this skill")
    .action(async (name, { dir, ...tree }) => {
      const found = await (dir === undefined
        ? overlapsOnServer(name)
        : (await import("./local/overlaps.ts")).localOverlaps(dir, name, tree));

      print(found, () => describeOverlaps(found));
    });

  withLocalTree(program.command("expect <name> <message...>"))
    .description("add a scenario: this message should select that skill")
    .option("--not", "it should not")
    .action(async (name, words, options) => {
      const expectation = { name, message: words.join(" "), shouldSelect: !options.not };
      if (options.dir === undefined) {
        const result = await expectOnServer(expectation);
        print(result, () => `Kept as a scenario.\n${describeExpectation(result)}`);
        return;
      }

      const { expectLocally } = await import("./local/expect.ts");
      const { result, path } = await expectLocally(options.dir, expectation, options);

      print({ ...result, path }, () => `Kept in ${path}\n${describeExpectation(result)}`);
    });

  addImpact(program);
  addJobs(program);
  addReports(program);
}

function onServer<Flags extends string>(flags: Flags, description: string): Option<Flags> {
  return new Option(flags, `on a server, ${description}`).conflicts("dir");
}

function isSuccess(outcome: CalibrationOutcome | undefined): boolean {
  return outcome !== undefined && (outcome.offered || outcome.reason === "nothing_to_fix");
}
