import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/files.ts";
import { run } from "../support/processes.ts";

test.for([
  ["caught", "throw bug"],
  ["uncaught", "setImmediate(() => { throw bug })"],
])("the stack of a bug that is %s names the source file and line", async ([, throwing]) => {
  const cwd = folder({
    "bug.cjs": `process.stdout.write = () => { const bug = new TypeError("A bug."); ${throwing} };`,
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(cwd, "bug.cjs"))}` };

  const { code, stderr } = await run(["new", "brew-tea"], { cwd, env });

  expect(code).toBe(1);
  expect(stderr).toMatch(/at print \(.*packages.cli.src.terminal.output\.ts:/);
  const [, file, line] = /at print \((.*):(\d+):\d+\)/.exec(stderr);
  expect(readFileSync(file, "utf8").split("\n")[line - 1]).toContain("process.stdout.write(");
});
