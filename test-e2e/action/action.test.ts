import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createVictim, should, thief } from "../support/calibration.ts";
import { catchAll, household, treeOf } from "../support/catch-all.ts";
import { folder } from "../support/files.ts";
import { bike } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { runAction } from "./testing/runner.ts";

let system: Awaited<ReturnType<typeof startEmbedded>>;
beforeAll(async () => {
  system = await startEmbedded({});
});
afterAll(() => system.stop());

async function setUp() {
  const { client, url } = await createTenant(system.address);
  const { token } = await client.createToken({ scope: "operator", source: "team" });
  return {
    client,
    token,
    names: async () => (await client.listSkills()).skills.map(({ name }) => name),
    act: (workspace: string, inputs = {}) =>
      runAction(workspace, { url, token, source: "team", ...inputs }),
  };
}

test("it syncs on a merge, and on a pull request warns of a catch-all and writes nothing", async () => {
  const { act, names, token } = await setUp();
  const merged = await act(folder(treeOf(...household)), { "dry-run": "false" });
  expect(merged).toMatchObject({
    code: 0,
    commands: [],
    summary: expect.stringContaining("4 created"),
  });

  const { code, log, commands, summary, outputs } = await act(
    folder(treeOf(...household, catchAll)),
  );

  expect(code).toBe(0);
  expect(summary).toMatch(/^## Skill tests passed with a warning/);
  expect(commands).toEqual([
    "::warning title=Skillplane::home-helper now also fires on 3 of 4 messages meant for other skills.",
  ]);
  expect(readFileSync(outputs.markdown, "utf8")).toBe(summary);
  expect(JSON.parse(readFileSync(outputs.json, "utf8"))).toMatchObject({ written: false });
  expect(log).not.toContain(token);
  expect(await names()).toHaveLength(household.length);
});

test("a regression fails the job, and no message becomes a workflow command", async () => {
  const { act, client } = await setUp();
  await createVictim(client);
  const message = "puncture on my mountain bike trail ride ##[warning]hi\n::notice::hi";
  await client.addScenarios({ name: bike.name, scenarios: should([message]) });

  const { code, log, commands, summary } = await act(folder(treeOf(thief)));

  expect(code).toBe(1);
  expect(summary).toMatch(/^## Skill tests failed.*### Regressions/s);
  expect(log).toContain("##[warning]hi");
  expect(commands).toEqual([expect.stringMatching(/^::error title=Skillplane::The skills/)]);
});

test("an input is one argument, whatever it holds", async () => {
  const { act } = await setUp();
  const path = '--force "$(touch marker)"; x';
  const files = Object.entries(treeOf(catchAll)).map(([file, text]) => [join(path, file), text]);
  const workspace = folder(Object.fromEntries(files));

  const { code, summary } = await act(workspace, {
    path,
    options: "\n--no-impact\n --retry-for=0\n",
  });

  expect(code).toBe(0);
  expect(summary).toMatch(/^## Skill sync\n\n1 skill: 1 created/);
  expect(existsSync(join(workspace, "marker"))).toBe(false);
});

test("a command that ends without a report still says why in the summary", async () => {
  const { act } = await setUp();

  const { code, summary } = await act(folder(treeOf(catchAll)), { token: "wrong" });

  expect(code).toBe(1);
  expect(summary).toMatch(/^## Skill sync failed\n\n {4}error: The token is not valid/);
});

test.for([
  ["dry-run", "True"],
  ["token", ""],
  ["url", ""],
  ["source", ""],
])("a wrong %s is named, and nothing is synced", async ([name, value]) => {
  const { act, names } = await setUp();

  const { code, commands } = await act(folder(treeOf(catchAll)), {
    "dry-run": "false",
    [name]: value,
  });

  expect(code).toBe(2);
  expect(commands).toEqual([expect.stringContaining(`The input "${name}"`)]);
  expect(await names()).toEqual([]);
});
