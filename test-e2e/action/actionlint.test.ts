import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder } from "../support/files.ts";
import { findActionlint } from "./testing/actionlint.ts";
import { action, ROOT } from "./testing/runner.ts";

const INSTALLING = { timeout: 300_000 };
const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

/** actionlint reads an action's metadata, and checks the inputs given to it, only if it is local. */
const example = read("examples/skills-workflow.yml").replaceAll(
  "uses: OWNER/skillplane@REF",
  "uses: ./",
);

function lint(workflow: string) {
  const cwd = folder({ "action.yml": read("action.yml"), ".github/workflows/it.yml": workflow });
  execFileSync("git", ["init", "--quiet"], { cwd });
  const { status, stdout, stderr } = spawnSync(findActionlint(), { cwd, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

const CLEAN = { status: 0, output: "" };

test("the example workflow and the action that it uses pass actionlint", INSTALLING, () => {
  expect(lint(example)).toEqual(CLEAN);
  expect(lint(example.replace("dry-run:", "dryrun:")).output).toContain(
    'input "dryrun" is not defined',
  );
});

test("so do the action's steps, which actionlint checks only in a workflow", INSTALLING, () => {
  const inputs = Object.keys(action.inputs).map((name) => [name, { type: "string" }]);
  const workflow = {
    on: { workflow_call: { inputs: Object.fromEntries(inputs) } },
    jobs: { action: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
  };

  expect(lint(stringify(workflow))).toEqual(CLEAN);
});

test("no script of the action holds an expression, and only the sync gets the token", () => {
  const { steps } = action.runs;

  expect(steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
  expect(steps.filter((step) => stringify(step).includes("inputs.token"))).toMatchObject([
    { id: "sync" },
  ]);
});
