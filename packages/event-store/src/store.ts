import { Kysely, PostgresDialect } from "kysely";
import type pg from "pg";
import { type Blobs, createBlobs } from "./blobs/blobs.ts";
import { createParcels, type Parcels, sweepParcels } from "./blobs/parcels.ts";
import type { Database } from "./database/database.ts";
import { migrate } from "./database/migrate.ts";
import { type Connections, connectToServer } from "./database/pool.ts";
import { openEmbedded } from "./embedded/embedded.ts";
import type { EventLog } from "./log/event-log.ts";
import { openPostgresLog } from "./log/postgres-log.ts";
import type { StoreLogger } from "./logger.ts";
import { repeat } from "./repeat.ts";
import { storeMigrations } from "./schema.ts";

const SWEEP_MS = 60_000;

/** A PostgreSQL server, or a folder for the embedded database. */
export type StoreOptions = { databaseUrl: string } | { dataDir: string };

export interface Store {
  db: Database;
  log: EventLog;
  /** Executions have a log to themselves, so that their volume never slows the catalogue. */
  executionLog: EventLog;
  blobs: Blobs;
  parcels: Parcels;
  /** The pool under `db`, for libraries that take one. Its search path is `bullmq`. */
  pool: pg.Pool;
  /** Waits for checked-out clients, so stop followers and job workers first. */
  close(): Promise<void>;
}

export async function openStore(options: StoreOptions, logger: StoreLogger): Promise<Store> {
  const connections =
    "databaseUrl" in options
      ? connectToServer(options.databaseUrl, logger)
      : await openEmbedded(options.dataDir, logger);
  try {
    return await assemble(connections, logger);
  } catch (error) {
    await connections.close();
    throw error;
  }
}

async function assemble(connections: Connections, logger: StoreLogger): Promise<Store> {
  const { pool } = connections;
  const db: Database = new Kysely({ dialect: new PostgresDialect({ pool }) });
  await migrate(db, "store", storeMigrations);
  const log = await openPostgresLog(db, "log", logger);
  const executionLog = await openPostgresLog(db, "execution_log", logger);

  const stopSweeping = repeat(
    SWEEP_MS,
    () => sweepParcels(db),
    (error) => logger.warn({ err: error }, "Could not sweep expired parcels"),
  );

  let closed: Promise<void> | undefined;
  function close(): Promise<void> {
    closed ??= stopSweeping().then(connections.close);
    return closed;
  }

  return { db, log, executionLog, blobs: createBlobs(db), parcels: createParcels(db), pool, close };
}
