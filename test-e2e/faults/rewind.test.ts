import { rm } from "node:fs/promises";
import { createClient } from "@skillplane/client";
import {
  dumpDatabase,
  query,
  serversAreInstalled,
  startFakeEventStore,
  startNats,
  startPrimary,
  startProxy,
} from "@skillplane/test-servers";
import pg from "pg";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { skillMd } from "../support/files.ts";
import { type Env, run, type Server, startServer } from "../support/processes.ts";
import { asks, bike, bread, namesOf, tea } from "../support/skills.ts";
import { watchSession } from "../support/socket.ts";
import { newHome } from "../support/systems.ts";

async function newSystem(settings: Env) {
  const { home, ownerToken, env } = await newHome(settings);
  onTestFinished(() => rm(home, { recursive: true, force: true }));
  const clientOf = ({ url }: Server, token = ownerToken) => createClient({ url, token });
  return {
    ownerToken,
    clientOf,
    async start() {
      const server = await startServer(["--data", home], env);
      onTestFinished(async () => void (await server.kill()));
      return server;
    },
    async doctor({ url }: Server) {
      const cli = { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: ownerToken };
      const { checks } = (await run(["doctor", "--json"], { env: cli })).json;
      return checks.filter(({ status }) => status === "failed");
    },
  };
}

const readiness = async ({ url }: Server) => (await fetch(`${url}/readyz`)).json();
const hasReplayed = (server: Server) =>
  expect.poll(() => server.output.stderr, LONG_POLL).toContain("replayed the log");
const namesIn = async (client) => (await client.listSkills()).skills.map(({ name }) => name);
const selectedFor = async (client, message: string) => namesOf(await client.select({ message }));

describe.skipIf(!serversAreInstalled())("when the store goes back", { timeout: 180_000 }, () => {
  let postgres: Awaited<ReturnType<typeof startPrimary>>;
  beforeAll(async () => {
    postgres = await startPrimary();
    return postgres.stop;
  });

  test("a process that slept through a failover replays, though the log has passed it", async () => {
    const [primary, nats] = await Promise.all([startPrimary(), startNats()]);
    onTestFinished(primary.stop);
    onTestFinished(nats.stop);
    const address = await startProxy(primary.url);
    onTestFinished(address.stop);
    const system = await newSystem({ DATABASE_URL: address.url, NATS_URL: nats.url });
    const sleeper = await system.start();
    const owner = system.clientOf(sleeper);
    const newToken = () => owner.createToken({ scope: "admin" });
    const [revokedInLostPart, revokedLater] = [await newToken(), await newToken()];
    await owner.createSkill(tea);
    const standby = await primary.startStandby();
    onTestFinished(standby.stop);
    await standby.fallBehind();

    const lostToken = await newToken();
    await owner.revokeToken({ id: revokedInLostPart.id });
    const { position: lostEnd } = await owner.createSkill(bike);
    expect(await selectedFor(owner, asks.bike)).toEqual([bike.name]);
    const socket = await watchSession(sleeper.url, system.ownerToken, "watched");
    sleeper.child.kill("SIGSTOP");
    await primary.kill();
    await standby.promote();
    address.redirect(standby.url);

    // On a bus of its own, where the sleeper takes none of its requests.
    const other = await newSystem({
      DATABASE_URL: address.url,
      SKILLPLANE_ADMIN_TOKEN: system.ownerToken,
    });
    const awake = await other.start();
    const writer = system.clientOf(awake);
    await writer.revokeToken({ id: revokedLater.id });
    await writer.createSkill(bread);
    for (let position = "", filler = 0; position <= lostEnd; filler++) {
      ({ position } = await writer.createSkill({
        name: `filler-${filler}`,
        summary: "Filler.",
        content: "None.",
      }));
    }
    await awake.stop();
    sleeper.child.kill("SIGCONT");
    await hasReplayed(sleeper);

    for (const { token } of [lostToken, revokedInLostPart, revokedLater]) {
      await expect(namesIn(system.clientOf(sleeper, token))).rejects.toMatchObject({ status: 401 });
    }
    const names = await namesIn(owner);
    expect(names).toEqual(expect.arrayContaining([tea.name, bread.name]));
    expect(names).not.toContain(bike.name);
    expect(await selectedFor(owner, asks.bread)).toEqual([bread.name]);
    expect(await selectedFor(owner, asks.bike)).not.toContain(bike.name);
    expect(socket.isClosed()).toBe(true);
    expect(await readiness(sleeper)).toEqual({ status: "ok" });
    expect(await system.doctor(sleeper)).toEqual([]);
    expect((await sleeper.stop()).code).toBe(0);
  });

  test("a process is not ready until it has replayed a restored dump", async () => {
    const url = await postgres.createDatabase();
    const link = await startProxy(url);
    onTestFinished(link.stop);
    const system = await newSystem({ DATABASE_URL: link.url });
    const server = await system.start();
    const owner = system.clientOf(server);
    await owner.createSkill(tea);
    const dump = await dumpDatabase(url);
    onTestFinished(dump.remove);
    const revise = (summary: string, etag?: string) =>
      owner.reviseSkill({ name: tea.name, summary, etag });
    const lost = await revise("Lost.");
    // These take the client's position well past where the log will end.
    for (let edit = 0; edit < 10; edit++) await revise(`Also lost, ${edit}.`);
    await owner.createSkill(bike);
    await owner.select({ message: asks.bike });
    const backup = await owner.readBackup({});

    link.freeze();
    link.reset();
    await dump.restore(url);
    // A start begins with the migrations, so this holds the replay up.
    const database = new pg.Client(url);
    await database.connect();
    await database.query("begin; lock table store.schema_migrations");
    link.thaw();

    await expect
      .poll(() => readiness(server), LONG_POLL)
      .toMatchObject({ status: 503, detail: expect.stringContaining("gone back") });
    await expect(namesIn(owner)).rejects.toMatchObject({ status: 503, retryable: true });
    expect(await system.doctor(server)).toContainEqual(
      expect.objectContaining({ name: "server", detail: expect.stringContaining("gone back") }),
    );
    await database.end();
    await hasReplayed(server);

    expect(await namesIn(owner)).toEqual([tea.name]);
    expect(await revise("Tea.")).toMatchObject({ ref: lost.ref });
    await expect(revise("Based on the lost one.", lost.etag)).rejects.toMatchObject({
      status: 412,
    });
    await expect(owner.readBackup({ cursor: backup.nextCursor })).rejects.toThrow("backup again");
    // The client still remembers a position that is past the end of the log.
    await owner.createSkill(bread);
    expect(await owner.select({ message: asks.bread })).toMatchObject({
      selected: [{ name: bread.name }],
      warnings: [],
    });
  });

  test("an execution of a version that was lost finishes, and no other version judges it", async () => {
    const url = await postgres.createDatabase();
    const system = await newSystem({ DATABASE_URL: url });
    const server = await system.start();
    const owner = system.clientOf(server);
    await owner.createSkill(tea);
    const [{ last }] = await query(url, "select max(position) as last from log.events");
    const { ref } = await owner.reviseSkill({ name: tea.name, summary: "Lost." });
    const [first, second] = [
      await owner.startExecution({ ref }),
      await owner.startExecution({ ref }),
    ];
    const finish = ({ executionId }) =>
      owner.finishExecution({ executionId, toolCalls: [{ name: "Read" }, { name: "Read" }] });

    // What a process leaves that starts executions just before it notices the loss.
    await query(url, `delete from log.events where position > ${last}`);
    await hasReplayed(server);

    const unjudged = { status: "succeeded", outcome: { validation: { status: "not_evaluated" } } };
    expect(await finish(first)).toMatchObject(unjudged);
    expect(await owner.reviseSkill({ name: tea.name, maxToolCalls: 1 })).toMatchObject({ ref });
    expect(await finish(second)).toMatchObject(unjudged);
  });

  async function onEventStore() {
    const [url, eventStore] = await Promise.all([postgres.createDatabase(), startFakeEventStore()]);
    onTestFinished(eventStore.stop);
    const system = await newSystem({ DATABASE_URL: url, EVENTSTORE_URL: eventStore.url });
    const server = await system.start();
    await system.clientOf(server).createSkill(tea);
    return { url, eventStore, system, server, owner: system.clientOf(server) };
  }

  const auditedSkills = async (client) => [
    ...new Set((await client.auditTenant()).entries.flatMap(({ skill }) => skill ?? [])),
  ];

  test("tables follow an EventStoreDB that went back without them", async () => {
    const { eventStore, system, server, owner } = await onEventStore();
    const restore = eventStore.backUp();
    await owner.createSkill(bike);
    await owner.startExecution({ ref: bike.name });
    const { selectionId } = await owner.select({ message: asks.bike, session: "s" });
    expect(await auditedSkills(owner)).toEqual([bike.name, tea.name]);
    expect((await owner.listExecutions()).executions).toHaveLength(1);

    restore();
    await hasReplayed(server);
    await owner.createSkill(bread);

    expect(await auditedSkills(owner)).toEqual([bread.name, tea.name]);
    expect((await owner.listExecutions()).executions).toEqual([]);
    expect(await selectedFor(owner, asks.bread)).toEqual([bread.name]);
    await expect(owner.replaySelection({ id: selectionId, message: asks.bike })).rejects.toThrow(
      "went back",
    );
    expect(await system.doctor(server)).toEqual([]);
  });

  test("a database that went back without EventStoreDB serves the skills that it has", async () => {
    const { url, system, server, owner } = await onEventStore();
    const dump = await dumpDatabase(url);
    onTestFinished(dump.remove);
    await owner.createSkill(bike);
    await server.stop();

    await dump.restore(url);
    const again = await system.start();
    const client = system.clientOf(again);

    expect(await auditedSkills(client)).toEqual([bike.name, tea.name]);
    expect(await selectedFor(client, asks.tea)).toEqual([tea.name]);
    expect(await selectedFor(client, asks.bike)).toEqual([]);
    expect(await system.doctor(again)).toMatchObject([{ name: "blobs" }]);
    const data = Buffer.from(skillMd(bike.name, bike.summary)).toString("base64");
    const skills = [{ files: [{ path: "SKILL.md", data }] }];
    await client.importSkills({ skills, onConflict: "merge" });
    expect(await selectedFor(client, asks.bike)).toEqual([bike.name]);
  });
});
