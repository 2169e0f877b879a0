import { rm } from "node:fs/promises";
import { startPostgres } from "@skillplane/test-servers";
import { beforeAll, describe } from "vitest";
import { createBlobs } from "./blobs/blobs.ts";
import { openPostgresLog } from "./log/postgres-log.ts";
import { openStore } from "./store.ts";
import { blobsContract } from "./testing/blobs-contract.ts";
import { createDataDir } from "./testing/data-dir.ts";
import { databaseContract } from "./testing/database-contract.ts";
import { recordingLogger } from "./testing/fixtures.ts";
import { followersContract } from "./testing/followers-contract.ts";
import { logContract } from "./testing/log-contract.ts";

const logger = recordingLogger();

async function embedded() {
  const dataDir = await createDataDir();
  const store = await openStore({ dataDir }, logger);
  // A folder has one process, so the nearest thing to a replica shares its pool.
  const { db } = store;
  const other = { db, log: await openPostgresLog(db, "log", logger), blobs: createBlobs(db) };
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

describe.each([
  ["embedded", embedded],
  ["on PostgreSQL", postgres],
])("the store, %s", (_name, open) => {
  let replicas: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    replicas = await open();
    return replicas.close;
  });

  describe("log", () => logContract(() => replicas));
  describe("blobs and parcels", () => blobsContract(() => replicas));
  describe("database", () => databaseContract(() => replicas));
  describe("followers", () => followersContract(() => replicas));
});
