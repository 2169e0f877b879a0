import { rm } from "node:fs/promises";
import {
  serversAreInstalled,
  startEventStore,
  startPgBouncer,
  startPostgres,
} from "@skillplane/test-servers";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { Blobs } from "./blobs/blobs.ts";
import { openPostgresLog } from "./log/postgres-log.ts";
import { openStore } from "./store.ts";
import { blobsContract } from "./testing/blobs-contract.ts";
import { createDataDir } from "./testing/data-dir.ts";
import { databaseContract } from "./testing/database-contract.ts";
import { newEvent, recordingLogger, times } from "./testing/fixtures.ts";
import { followersContract } from "./testing/followers-contract.ts";
import { logContract } from "./testing/log-contract.ts";
import type { Replicas } from "./testing/replicas.ts";
import { sweepContract } from "./testing/sweep-contract.ts";

const logger = recordingLogger();

async function embedded() {
  const dataDir = await createDataDir();
  const store = await openStore({ dataDir }, logger);
  // A folder has one process, so the nearest thing to a replica shares its pool.
  const { db } = store;
  const other = { db, log: await openPostgresLog(db, "log", logger), blobs: new Blobs(db) };
  const close = () => store.close().then(() => rm(dataDir, { recursive: true }));
  return { store, other, close };
}

async function postgres() {
  const server = await startPostgres();
  const open = () => openStore({ databaseUrl: server.url }, logger);
  const [store, other] = await Promise.all([open(), open()]);
  const close = () => Promise.all([store.close(), other.close()]).then(server.stop);
  return { store, other, close };
}

async function pooled() {
  const server = await startPostgres();
  const pooler = await startPgBouncer(server.url);
  const open = () => openStore({ databaseUrl: pooler.url }, logger);
  const [store, other] = await Promise.all([open(), open()]);
  const close = () =>
    Promise.all([store.close(), other.close()]).then(pooler.stop).then(server.stop);
  return { store, other, close };
}

describe.each([
  ["embedded", embedded],
  ["on PostgreSQL", postgres],
  ...(serversAreInstalled() ? [["through PgBouncer", pooled] as const] : []),
])("the store, %s", (_name, open) => {
  let replicas: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    replicas = await open();
    return replicas.close;
  });

  test("commits concurrent appends together", async () => {
    const { log } = replicas.store;
    const listener = vi.fn();
    const stopListening = log.onAppend(listener);

    await Promise.all(times(20, (index) => log.append(`together/${index}`, 0, [newEvent()])));

    stopListening();
    expect(listener).toHaveBeenCalledTimes(1);
  });

  describe("log", () => logContract(() => replicas));
  describe("sweep", () => sweepContract(() => replicas));
  describe("blobs and parcels", () => blobsContract(() => replicas));
  describe("database", () => databaseContract(() => replicas));
  describe("followers", () => followersContract(() => replicas));
});

describe("the store, with its logs in EventStoreDB", () => {
  let replicas: Replicas;
  beforeAll(async () => {
    const servers = await Promise.all([startPostgres(), startEventStore()]);
    const options = { databaseUrl: servers[0].url, eventStoreUrl: servers[1].url };
    const [store, other] = await Promise.all(times(2, () => openStore(options, logger)));
    replicas = { store, other };
    return async () => {
      await Promise.all([store.close(), other.close()]);
      await Promise.all(servers.map((server) => server.stop()));
    };
  });

  describe("log", () => logContract(() => replicas));
  describe("followers", () => followersContract(() => replicas));
});
