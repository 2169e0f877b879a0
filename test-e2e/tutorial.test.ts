// Follows docs/tutorial.md as a reader does. Each `sh` block is run, and a `text` block after it is
// the output that it must give.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { modelFolder } from "@skillplane/encoder/testing";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { folder } from "./support/files.ts";
import { startServer } from "./support/processes.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const STEP = /^```sh\n([^`]*)```\n(?:\n```text\n([^`]*)```)?/gm;
const JOB_ID = /(?<=^Job +)[0-9a-f]{8}$/m;
const REASONS = /(?<=^\S+ scored SCORE PERCENT ).*/gm;

const sorted = (text: string, separator: string) => text.split(separator).sort().join(separator);

/** Hides what differs between runs, or after a refit of the weights. Outcomes stay visible. */
function masked(output: string) {
  return output
    .replace(/ +/g, " ")
    .replace(/hybrid-[0-9a-f]{8}/g, "hybrid-ID")
    .replace(/\d{4}-\d\d-\d\dT\S+/g, "TIME")
    .replace(/(?<= )\d+\.\d\d\b/g, "SCORE")
    .replace(/\d+%/g, "PERCENT")
    .replace(REASONS, (reasons) => sorted(reasons, ", "))
    .replace(/^ \+ .*(?:\n \+ .*)*/m, (triggers) => sorted(triggers, "\n"))
    .replace(/^unseen (\d+) (\d+) (\d+) .*/m, (_, total, before, after) =>
      Number(after) > Number(before) ? `unseen ${total}, more pass` : `unseen ${total}, no gain`,
    );
}

/** Matches the whole output, where a line of `...` stands for any number of lines. */
function patternOf(shown: string) {
  const parts = masked(shown).split(/^\.\.\.\n/m);
  const literals = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${literals.join("(?:.*\\n)*")}$`);
}

// Into the user's cache, where a server with default settings finds it.
beforeAll(async () => void (await modelFolder()), 900_000);

test("the tutorial's commands give the output that it shows", { timeout: 300_000 }, async () => {
  const page = readFileSync(join(root, "docs/tutorial.md"), "utf8");
  const [start, setUp, ...steps] = Array.from(page.matchAll(STEP), ([, commands, shown]) => ({
    commands,
    shown,
  }));
  const blocksRead = 2 + steps.length + steps.filter(({ shown }) => shown).length;
  expect(blocksRead).toBe(page.match(/^```\w/gm).length);

  // `npm start` would build, and keep its data in the checkout. install.test.ts runs it for real.
  expect(start.commands).toBe("npm start\n");
  const home = folder();
  const server = await startServer(["--seed", "--data", join(home, "data")], {
    SKILLPLANE_HOME: join(home, ".skillplane"),
    SKILLPLANE_ENCODER: undefined,
  });
  onTestFinished(async () => void (await server.stop()));

  const env = { PATH: process.env.PATH, HOME: home, SKILLPLANE_URL: server.url };
  const run = (commands: string) =>
    spawnSync("sh", ["-ec", setUp.commands + commands], { cwd: root, env, encoding: "utf8" });

  const shownJob = JOB_ID.exec(page)[0];
  let job = shownJob;
  for (const { commands, shown } of steps) {
    let result = run(commands.replace(shownJob, job));
    // The page says to repeat a selection that was answered before the encoder was ready.
    while (commands.startsWith("skillplane select") && result.stdout.includes("Scorer: words")) {
      await sleep(250);
      result = run(commands);
    }
    job = JOB_ID.exec(result.stdout)?.[0] ?? job;

    const context = `${commands}\n${result.stdout}\n${result.stderr}`;
    expect(result.status, context).toBe(commands.endsWith("# exits with 1\n") ? 1 : 0);
    if (!shown) continue;
    expect(masked(result.stdout), context).toMatch(patternOf(shown.replaceAll(shownJob, job)));
  }
});
