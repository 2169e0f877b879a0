import { randomUUID } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { allPages, type Client, createClient } from "@skillplane/client";
import { createDataDir } from "@skillplane/event-store/testing";
import { startEventStore, startPostgres, type TestPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { LONG_POLL, thief } from "../support/calibration.ts";
import { folder } from "../support/files.ts";
import { type Env, run, startServer } from "../support/processes.ts";
import { asks, bike, bread, namesOf, tea } from "../support/skills.ts";
import { BINARY_FILE, entriesOf, FIXTURE_TOKEN, fixtures } from "./fixture.ts";

const SLOW = { timeout: 240_000 };

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
  return postgres.stop;
});

/** With no SKILLPLANE_ADMIN_TOKEN, so that only a restored token can get in. */
async function serveRestored(file: string, stores: Env = {}) {
  const home = folder();
  if (!stores.DATABASE_URL) await createDataDir(join(home, "data", "database"));
  const env = { SKILLPLANE_HOME: home, SKILLPLANE_PAYLOAD_DAYS: "36500", ...stores };
  const server = await startServer(["--restore", file], env);
  onTestFinished(server.stop);
  const { url } = server;
  const cli = (...args: string[]) =>
    run([...args, "--json"], { env: { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: FIXTURE_TOKEN } });
  return { url, env, cli, stop: server.stop, client: createClient({ url, token: FIXTURE_TOKEN }) };
}

/** What every read model with tables says. */
async function readModels(client: Client) {
  const audit = await allPages((cursor) => client.auditTenant({ cursor }));
  return {
    audit: audit.flatMap(({ entries }) => entries),
    executions: (await client.listExecutions()).executions,
    byArtifact: (await client.listExecutions({ artifact: "pot" })).executions,
    stats: await client.getSkillStats({ name: tea.name }),
    runs: (await client.listRuns()).runs,
  };
}

async function expectFixtureContents(client: Client, file: string) {
  const { skills } = await client.listSkills();
  expect(skills.map(({ name }) => name)).toEqual(expect.arrayContaining([tea.name, "tune-guitar"]));
  expect(skills.map(({ name }) => name)).not.toContain(bread.name);
  expect((await client.loadSkill({ ref: `${tea.name}@production` })).content).toContain(
    tea.content,
  );
  expect((await client.loadSkill({ ref: tea.name })).content).toContain("three minutes");
  expect(namesOf(await client.select({ message: asks.tea, agent: "butler" }))).toEqual([tea.name]);
  expect((await client.listTokens({ status: "revoked" })).tokens).toMatchObject([
    { name: "former" },
  ]);
  expect((await client.listTenants()).tenants).toMatchObject([
    { name: "cafe" },
    { name: "default" },
  ]);
  expect(await client.getExecutionPayloads({ executionId: "kept" })).toMatchObject({
    start: { inputs: { leaves: "sencha" } },
    finish: { outputs: { cups: 2 } },
  });
  expect(
    JSON.stringify(await client.getExecutionPayloads({ executionId: "erased" })),
  ).not.toContain("sencha");

  const { jobs } = await client.listJobs({ name: bike.name, status: "applied" });
  expect(await client.getJob({ id: jobs[0].id })).toMatchObject({ status: "applied" });
  const { audit, runs } = await readModels(client);
  expect(await client.getRun({ id: runs.at(-1).id })).toMatchObject({ total: 6 });
  const ids = entriesOf(file)
    .filter(({ log, metadata }) => log === "log" && metadata.tenant === "default")
    .map(({ id }) => id);
  expect(
    audit
      .map(({ eventId }) => eventId)
      .toReversed()
      .slice(0, ids.length),
  ).toEqual(ids);
}

test.each(fixtures())("%s restores, and moves on to each kind of store", SLOW, async (fixture) => {
  const eventStore = await startEventStore();
  onTestFinished(eventStore.stop);
  const stores = [
    {},
    { DATABASE_URL: await postgres.createDatabase() },
    { DATABASE_URL: await postgres.createDatabase(), EVENTSTORE_URL: eventStore.url },
  ];

  let file = fixture;
  for (const store of stores) {
    const { client, cli, stop } = await serveRestored(file, store);
    await expectFixtureContents(client, fixture);
    const out = folder();
    await cli("export", "tune-guitar", "--out", out);
    expect(readFileSync(join(out, "tune-guitar/assets/tone.bin"))).toEqual(BINARY_FILE);

    // Versions and executions that name them go on being written during the backup.
    const next = join(out, "backup.gz");
    let isDone = false;
    const backingUp = cli("backup", next).finally(() => {
      isDone = true;
    });
    for (let round = 0; !isDone && round < 40; round++) {
      const { ref } = await client.reviseSkill({ name: "tune-guitar", content: randomUUID() });
      const { executionId } = await client.startExecution({ ref, inputs: { round } });
      await client.finishExecution({ executionId });
    }

    expect(await backingUp).toMatchObject({ code: 0 });
    expect(statSync(next).mode & 0o777).toBe(0o600);
    expectToContinue(entriesOf(next), entriesOf(file));
    expect((await cli("doctor")).json).toMatchObject({ ok: true });
    await stop();
    file = next;
  }
});

test("0.1.0's results open whole, and are compared with none of today's", SLOW, async () => {
  const { client, cli } = await serveRestored(fixtures().find((file) => file.includes("0.1.0")));
  const { baseline } = await client.getWorkspace({ name: bike.name });

  const old = await client.getRun({ id: baseline.id });
  expect(old).toMatchObject({ passed: 6, baseline: { regressions: [], fixes: [] } });
  expect(old.results[0]).toMatchObject({ verdict: "pass", matchScore: expect.any(Number) });
  expect(old.scorer).toBeUndefined();
  const held = await cli("impact", `${thief.name}@1`);
  expect(held.json).toMatchObject({ status: "failed", regressions: { length: 6 } });
  const [{ id }] = (await client.listJobs({ status: "applied" })).jobs;
  expect((await client.getJob({ id })).result.outcome.candidate.unseen.total).toBeGreaterThan(0);

  const { json } = await cli("test", bike.name);
  expect(json.ignoredBaselines).toMatchObject([{ skill: bike.name, id: baseline.id }]);
  expect(json.changes).toBeUndefined();
  await cli("test", bike.name, "--pin");
  expect((await cli("test", bike.name)).json.changes).toEqual({ regressions: [], fixes: [] });
});

/** Each log begins with the earlier backup's events, and no blob or payload is lost. */
function expectToContinue(later, earlier) {
  for (const log of ["log", "executionLog"]) {
    const [before, after] = [earlier, later].map((all) => all.filter((one) => one.log === log));
    expect(after.slice(0, before.length)).toEqual(before);
  }
  const unchanging = earlier.filter(({ kind }) => kind === "blob" || kind === "payload");
  expect(later).toEqual(expect.arrayContaining(unchanging));
}

test(
  "a restore that fails serves nothing, and then maintenance finds what is wrong",
  SLOW,
  async () => {
    const [fixture] = fixtures();
    const stores = { DATABASE_URL: await postgres.createDatabase() };
    const database = new pg.Client(stores.DATABASE_URL);
    await database.connect();
    onTestFinished(() => database.end());
    const refusalOf = async (...args: string[]) => {
      const env = { SKILLPLANE_HOME: folder(), ...stores };
      const { code, stderr } = await run(["serve", "--port", "0", ...args], { env });
      expect(code).toBe(1);
      return stderr;
    };

    // The store's tables do not exist yet, so the obstacle is put up as they are created.
    await database.query(`
    create function public.obstruct() returns event_trigger language plpgsql as $$ begin
      if exists (select from pg_event_trigger_ddl_commands() where object_identity = 'registry.payloads')
        and tg_tag = 'CREATE TABLE'
      then alter table registry.payloads add constraint full_disk check (false); end if;
    end $$;
    create event trigger obstruct on ddl_command_end execute function public.obstruct()`);
    expect(await refusalOf("--restore", fixture)).toContain("full_disk");
    expect((await database.query("select from log.events")).rowCount).toBeGreaterThan(0);
    expect(await refusalOf()).toContain("has not finished");
    await database.query("alter table registry.payloads drop constraint full_disk");
    const { url, client, cli } = await serveRestored(fixture, stores);
    expect(await refusalOf("--restore", fixture)).toContain("needs an empty store");

    const live = await readModels(client);
    await database.query("delete from registry.tallies; update registry.audit set entry = '{}'");
    expect((await cli("rebuild")).json.rebuilt).toContain("registry.audit");
    expect(await readModels(client)).toEqual(live);

    await database.query("alter table registry.audit add constraint no check (false) not valid");
    await database.query("update store.blob_chunks set bytes = 'x' where bytes = $1", [
      BINARY_FILE,
    ]);
    await client.setPolicy({ denyTools: ["rm"] });
    const readiness = async () => (await fetch(`${url}/readyz`)).text();
    await expect.poll(readiness, LONG_POLL).toContain("registry.audit");
    const { code, json } = await cli("doctor");
    expect(code).toBe(1);
    expect(json.checks.filter(({ status }) => status === "failed")).toMatchObject([
      { name: "projections", detail: expect.stringContaining("violates check constraint") },
      { name: "blobs", detail: expect.stringContaining("1 damaged blob") },
    ]);

    await database.query("alter table registry.audit drop constraint no");
    await expect.poll(readiness, LONG_POLL).toContain('"ok"');
    expect((await client.auditTenant({ limit: 1 })).entries).toMatchObject([{ type: "PolicySet" }]);
    expect((await readModels(client)).audit).toHaveLength(live.audit.length + 1);
  },
);
