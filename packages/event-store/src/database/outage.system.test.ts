import { once } from "node:events";
import { createServer } from "node:net";
import { startPostgres, startProxy } from "@skillplane/test-servers";
import { expect, onTestFinished, test, vi } from "vitest";
import { follow, isUnavailable, migrate, openStore, sql } from "../index.ts";
import { newEvent, recordingLogger, times } from "../testing/fixtures.ts";

test("outlives its server, calls the failures an outage, and carries on after it", async () => {
  const server = await startPostgres();
  onTestFinished(server.stop);
  const store = await openStore({ databaseUrl: server.url }, recordingLogger());
  const seen = [];
  const logger = recordingLogger();
  const follower = follow(store.log, { apply: (events) => void seen.push(...events), logger });
  const before = await store.log.append("thing/1", 0, [newEvent()]);
  await Promise.all(times(4, () => store.pool.query("select pg_sleep(0.05)")));

  const interrupted = store.db.transaction().execute(async (tx) => {
    await server.kill();
    await sql`select 1`.execute(tx);
  });

  await expect(interrupted).rejects.toSatisfy(isUnavailable);
  await expect(store.log.append("thing/1", 1, [newEvent()])).rejects.toSatisfy(isUnavailable);
  await expect(store.blobs.put("acme", [Buffer.from("a")])).rejects.toSatisfy(isUnavailable);
  await expect(follower.catchUp()).rejects.toSatisfy(isUnavailable);
  await expect(follower.catchUp()).rejects.toSatisfy(isUnavailable);

  await server.restart();
  const after = await store.log.append("thing/1", 1, [newEvent()]);

  await vi.waitFor(() => expect(seen).toEqual([...before, ...after]), 10_000);
  expect(logger).toMatchObject({ warnings: [expect.any(String)], errors: [] });
  await follower.stop();
  await store.close();
});

test("gives up on a server that accepts a connection and says nothing", async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void silent.close());
  await once(silent, "listening");
  const databaseUrl = `postgres://nobody@127.0.0.1:${silent.address().port}/none`;

  await expect(openStore({ databaseUrl }, recordingLogger())).rejects.toSatisfy(isUnavailable);
});

test("fails a query on a frozen or silently cut connection, but not a slow migration", async () => {
  const server = await startPostgres();
  onTestFinished(server.stop);
  async function connected() {
    const proxy = await startProxy(server.url);
    const store = await openStore({ databaseUrl: proxy.url, timeoutMs: 3000 }, recordingLogger());
    onTestFinished(() => store.close().then(proxy.stop));
    await Promise.all(times(4, () => sql`select pg_sleep(0.05)`.execute(store.db)));
    const query = () => store.db.transaction().execute((tx) => sql`select 1 as one`.execute(tx));
    return { proxy, db: store.db, query };
  }
  const [frozen, cut, slow] = [await connected(), await connected(), await connected()];

  frozen.proxy.freeze();
  cut.proxy.silence();

  await Promise.all([
    expect(frozen.query()).rejects.toSatisfy(isUnavailable),
    expect(cut.query()).rejects.toSatisfy(isUnavailable),
    migrate(slow.db, "slow", ["select pg_sleep(4)"]),
  ]);
  frozen.proxy.thaw();
  await expect(frozen.query()).resolves.toMatchObject({ rows: [{ one: 1 }] });
  // The pool's other connections were cut too, and none of them is tried.
  await expect(cut.query()).resolves.toMatchObject({ rows: [{ one: 1 }] });
});
