import {
  freePort,
  startEventStore,
  startNats,
  startPostgres,
  startRedis,
} from "@skillplane/test-servers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { launchServer } from "./testing/one-process.ts";

const start = () =>
  Promise.all([
    startRedis({ flags: ["--requirepass", "right"] }),
    startNats({ flags: ["--user", "me", "--pass", "right"] }),
    startPostgres(),
  ]);
let servers: Awaited<ReturnType<typeof start>>;

beforeAll(async () => {
  servers = await start();
  return () => Promise.all(servers.map((server) => server.stop()));
});

const signedIn = (url: string, credentials: string) =>
  url.replace(/\/\/(\w+@)?/, `//${credentials}@`);

async function expectToWait(server: Awaited<ReturnType<typeof launchServer>>, part: string) {
  const readiness = () => fetch(`${server.url}/readyz`).then((response) => response.json());
  await expect
    .poll(readiness, LONG_POLL)
    .toMatchObject({ status: 503, detail: expect.stringMatching(`waiting.*${part}`) });
  expect((await readiness()).detail).not.toContain("127.0.0.1");
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  await expect.poll(() => server.output.stderr).toMatch(new RegExp(`Waiting.*${part}`));
}

test("a process that starts before its servers says which it waits for, and then serves", async () => {
  const [redis, nats, postgres] = servers;
  const eventStore = await startEventStore();
  onTestFinished(eventStore.stop);
  await Promise.all([...servers, eventStore].map((server) => server.kill()));

  const server = await launchServer({
    REDIS_URL: signedIn(redis.url, ":right"),
    NATS_URL: signedIn(nats.url, "me:right"),
    DATABASE_URL: postgres.url,
    EVENTSTORE_URL: eventStore.url.replace("esdb:", "kurrentdb:"),
  });

  const parts = { NATS: nats, PostgreSQL: postgres, EventStoreDB: eventStore };
  for (const [name, part] of Object.entries(parts)) {
    await expectToWait(server, name);
    await part.restart();
  }
  await server.ready();
  expect(await server.create("late")).toMatchObject({ status: 201 });

  // Only jobs need Redis, so it holds up nothing else.
  expect(server.output.stderr).toMatch(/Redis is not reachable/);
  await redis.restart();
  await server.expectJobToRun("late");
}, 120_000);

test("SIGTERM stops a waiting process", async () => {
  const server = await launchServer({
    DATABASE_URL: `postgres://me@127.0.0.1:${await freePort()}/none`,
  });
  await expectToWait(server, "PostgreSQL");

  server.child.kill("SIGTERM");

  expect(await server.finished).toMatchObject({ code: 0 });
});

test.for([
  ["REDIS_URL", () => signedIn(servers[0].url, ":mistyped"), /Redis.*WRONGPASS/],
  ["NATS_URL", () => signedIn(servers[1].url, "me:mistyped"), /NATS.*Authorization/],
  ["DATABASE_URL", () => signedIn(servers[2].url, "me:mistyped"), /role "me".*DATABASE_URL/],
  ["DATABASE_URL", () => "postgres://me:mistyped/@127.0.0.1:port/db", /DATABASE_URL: must be/],
] as const)("a mistake in %s ends the start, with its cause", async ([name, url, cause]) => {
  const { code, stderr } = await (await launchServer({ [name]: url() })).finished;

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(cause) });
  expect(stderr).not.toContain("mistyped");
});
