import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { paragraphs, print } from "../terminal/output.ts";
import { junitReport } from "./reports/junit.ts";
import { markdownReport } from "./reports/markdown.ts";
import { describeOutcome } from "./reports/outcome.ts";
import { describeOverlaps } from "./reports/overlaps.ts";
import { describeExpectation, describeTest } from "./reports/test-report.ts";

const DIR = ["--dir <path>", "use local skills, with no server"] as const;

interface TestOptions {
  dir: string;
  base?: string;
  junit?: string;
  markdown?: string;
}

interface CalibrateOptions {
  dir: string;
  all?: boolean;
  scenarios?: string;
  dryRun?: boolean;
}

export function addCalibration(program: Command): void {
  program
    .command("test")
    .description("run every skill's scenarios against the whole catalogue")
    .requiredOption(...DIR)
    .option("--base <path|git ref>", "fail only on scenarios that pass there")
    .option("--junit <file>", "also write the report as JUnit XML")
    .option("--markdown <file>", "also write the report as Markdown")
    .action(test);

  program
    .command("calibrate")
    .description("tune a skill's triggers on its scenarios")
    .argument("[name]")
    .option("--all", "tune every skill that has scenarios, as one change")
    .requiredOption(...DIR)
    .option("--scenarios <file>", "more scenarios, in JSON, JSON Lines or CSV")
    .option("--dry-run", "with --dir, show the change without writing it")
    .action(calibrate);

  program
    .command("overlaps")
    .description("list the skills that compete for the same messages")
    .argument("[name]", "only those that compete with this skill")
    .requiredOption(...DIR)
    .action(overlaps);

  program
    .command("expect")
    .description("add a scenario: this message should select that skill")
    .argument("<name>")
    .argument("<message...>")
    .option("--not", "it should not")
    .requiredOption(...DIR)
    .action(expectMessage);
}

async function test(options: TestOptions, command: Command): Promise<void> {
  const { testLocally } = await import("./local/test.ts");
  const report = await testLocally(options.dir, options.base);

  if (options.junit) await writeFile(options.junit, junitReport(report));
  if (options.markdown) await writeFile(options.markdown, markdownReport(report));
  print(command, report, () => describeTest(report));
  if (!report.passed) process.exitCode = 1;
}

async function calibrate(
  name: string | undefined,
  options: CalibrateOptions,
  command: Command,
): Promise<void> {
  if ((name === undefined) !== Boolean(options.all)) {
    command.error("error: give either a skill's name or --all");
  }
  const { calibrateLocally } = await import("./local/calibrate.ts");
  const { outcome, written } = await calibrateLocally({ ...options, name });

  const files = written.map((path) => `Wrote ${path}`).join("\n");
  print(command, { ...outcome, written }, () => paragraphs(describeOutcome(outcome), files));
  if (!outcome.offered && outcome.reason !== "nothing_to_fix") process.exitCode = 1;
}

async function overlaps(
  name: string | undefined,
  options: { dir: string },
  command: Command,
): Promise<void> {
  const { localOverlaps } = await import("./local/overlaps.ts");
  const found = await localOverlaps(options.dir, name);

  print(command, { overlaps: found }, () => describeOverlaps(found));
}

async function expectMessage(
  name: string,
  words: string[],
  options: { dir: string; not?: boolean },
  command: Command,
): Promise<void> {
  const expectation = { name, message: words.join(" "), shouldSelect: !options.not };
  const { expectLocally } = await import("./local/expect.ts");
  const { result, path } = await expectLocally(options.dir, expectation);

  print(command, { ...result, path }, () => `Kept in ${path}\n${describeExpectation(result)}`);
}
