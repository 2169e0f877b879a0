import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "./checkout/root.js";

/** Runs the set-up on a machine that lacks Chromium, and whose installers only say their names. */
function setUp({ uid = 1000, CI = "", answer = undefined }) {
  const PATH = mkdtempSync(join(tmpdir(), "skillplane-path-"));
  onTestFinished(() => rmSync(PATH, { recursive: true }));
  const servers = ["postgres", "pgbouncer", "nats-server", "redis-server"];
  for (const name of ["apt-get", "sudo", "sh", ...servers]) {
    writeFileSync(join(PATH, name), `#!/bin/sh\necho ${name} "$@"\n`, { mode: 0o755 });
  }
  const user = join(PATH, "user.cjs");
  writeFileSync(
    user,
    `process.getuid = () => ${uid}; process.stdin.isTTY = ${answer !== undefined};`,
  );

  const args = ["--require", user, join(root, "infra/set-up-servers.js")];
  return spawnSync(process.execPath, args, { env: { PATH, CI }, input: answer, encoding: "utf8" });
}

test.for([
  ["with no terminal", {}],
  ["with CI=false", { CI: "false" }],
  ["after a no", { answer: "n\n" }],
  ["after a bare Enter", { answer: "\n" }],
  ["after Ctrl-D", { answer: "" }],
])("%s, it runs nothing and prints the command", ([, machine]) => {
  const { status, stdout, stderr } = setUp(machine);

  expect(stdout).toBe("");
  expect(stderr).toContain("\n  sudo apt-get install chromium\n");
  expect(status).toBe(1);
});

test("it asks, and installs after a yes", () => {
  const { stdout, stderr } = setUp({ answer: "y\n" });

  expect(stderr).toContain("Run sudo apt-get install chromium? [y/N]");
  expect(stdout).toMatch(/^sudo sh .*install-without-starting.sh chromium\n$/);
});

test.for([
  ["for root", { uid: 0 }, /^sh .* chromium\n$/],
  ["in CI", { CI: "true" }, /^sudo --non-interactive sh .* chromium\n$/],
])("%s, it installs unasked", ([, machine, command]) => {
  expect(setUp(machine).stdout).toMatch(command);
});
