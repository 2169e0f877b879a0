import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { checkOf } from "../support/calibration.ts";
import { folder } from "../support/files.ts";
import { run, startServer } from "../support/processes.ts";
import { asks, bike, namesOf, tea } from "../support/skills.ts";
import { ANSWERS, dataFolders, KEEP_ALL, readEverything, unpack } from "./data-folder.ts";
import { FIXTURE_TOKEN } from "./fixture.ts";

test.each(dataFolders())("the data folder %s opens whole, and goes on working", async (name) => {
  const home = folder();
  unpack(name, home);
  const env = { SKILLPLANE_HOME: home, ...KEEP_ALL };
  const { url, stop } = await startServer(["--data", join(home, "data")], env);
  onTestFinished(stop);
  const client = createClient({ url, token: FIXTURE_TOKEN });

  const then = JSON.parse(readFileSync(join(home, ANSWERS), "utf8"));
  const now = await readEverything(client);
  // Another scorer checks the gated version again, which adds to these two.
  const audit = now.audit.slice(0, then.audit.length);
  const checks = now.checks.slice(0, then.checks.length);
  expect({ ...now, audit, checks }).toMatchObject(then);
  for (const [kind, answer] of Object.entries(then)) expect(answer, kind).not.toEqual([]);
  expect(audit[0].tokenId).toBeNull();

  expect(await checkOf(client, bike.name)).toMatchObject({ gated: true, status: "failed" });
  const turn = await client.select({ session: "ann", message: asks.bike });
  expect(namesOf(turn)).not.toContain(bike.name);
  const [proposed] = (await client.listJobs({ status: "proposed" })).jobs;
  expect(await client.applyJob({ id: proposed.id })).toMatchObject({ status: "applied" });
  const [waiting] = now.reports.reports;
  const { scenario } = await client.acceptReport({ id: waiting.id });
  expect((await client.listScenarios({ name: tea.name })).scenarios).toContainEqual(scenario);

  const records = async () => JSON.stringify(await client.listSelections({ session: "ann" }));
  expect(await records()).toContain(asks.tea);
  await client.setSessionDefaults({ keepMessages: false });
  expect(await records()).not.toContain("oolong");
  expect(await client.deleteSession({ session: "ann" })).toMatchObject({
    records: 2,
    executions: 1,
  });

  // With the owner token that the release saved in the folder.
  const cli = { env: { ...env, SKILLPLANE_URL: url } };
  expect((await run(["doctor", "--json"], cli)).json).toMatchObject({ ok: true });
});
