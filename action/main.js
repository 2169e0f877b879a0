// The second step of action.yml: runs `skillplane sync`, and hands its report to the runner.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist } from "../scripts/checkout/root.js";
import { argumentsFrom } from "./inputs.js";
import { annotate, logAsText } from "./workflow-commands.js";

const WRONG_USAGE = 2;

const args = argumentsFrom(process.env);
if (args instanceof Error) {
  annotate("error", args.message);
  process.exitCode = WRONG_USAGE;
} else {
  process.exitCode = sync(args);
}

/**
 * @param {string[]} args
 * @returns {number} The command's exit status.
 */
function sync(args) {
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "skillplane-"));
  const markdownFile = join(folder, "report.md");
  const jsonFile = join(folder, "report.json");

  const command = [join(dist, "skillplane.js"), "sync", "--json", "--markdown", markdownFile];
  const { error, status, stdout, stderr } = spawnSync(process.execPath, [...command, ...args], {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw error;

  writeFileSync(jsonFile, stdout);
  if (!existsSync(markdownFile)) writeFileSync(markdownFile, failureReport(stderr));
  const markdown = readFileSync(markdownFile, "utf8");
  logAsText(stderr + markdown);
  appendTo("GITHUB_STEP_SUMMARY", markdown);
  appendTo("GITHUB_OUTPUT", `markdown=${markdownFile}\njson=${jsonFile}\n`);

  if (status !== 0) annotate("error", "The skills did not pass. The job's summary says why.");
  else warnOfAlsoFires(JSON.parse(stdout).impact?.changes.alsoFires ?? []);
  return status ?? 1;
}

/**
 * For a command that ended before it had a report. Indented lines are code, so they stay text.
 * @param {string} stderr
 * @returns {string}
 */
function failureReport(stderr) {
  return `## Skill sync failed\n\n${stderr.trimEnd().replace(/^/gm, "    ")}\n`;
}

/**
 * Few people open the summary of a green check, but an annotation shows on the pull request.
 * @param {{ skill: string, results: unknown[], outOf: number }[]} alsoFires
 * @returns {void}
 */
function warnOfAlsoFires(alsoFires) {
  for (const { skill, results, outOf } of alsoFires) {
    const share = `${results.length} of ${outOf}`;
    annotate("warning", `${skill} now also fires on ${share} messages meant for other skills.`);
  }
}

/**
 * @param {string} variable Names one of the runner's files.
 * @param {string} text
 * @returns {void}
 */
function appendTo(variable, text) {
  const path = process.env[variable];
  if (path) appendFileSync(path, text);
}
