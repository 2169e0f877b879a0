import { Kysely, PostgresDialect } from "kysely";
import type pg from "pg";
import { Blobs } from "./blobs/blobs.ts";
import { Parcels } from "./blobs/parcels.ts";
import type { Database } from "./database/database.ts";
import { GuardedPool } from "./database/guarded-pool.ts";
import { migrate } from "./database/migrate.ts";
import { type Connections, connectToServer } from "./database/pool.ts";
import { openEmbedded } from "./embedded/embedded.ts";
import { claimStore } from "./identity/identity.ts";
import type { RestorableLog } from "./log/event-log.ts";
import { openPostgresLog } from "./log/postgres-log.ts";
import type { StoreLogger } from "./logger.ts";
import { repeat } from "./repeat.ts";
import { storeMigrations } from "./schema.ts";

const SWEEP_MS = 60_000;
/** Longer than an idle transaction can hold a lock. */
const TIMEOUT_MS = 15_000;

/** A PostgreSQL server, or a folder for the embedded database. */
export type StoreOptions = ({ databaseUrl: string } | { dataDir: string }) & {
  /** How long a query may hear nothing from a PostgreSQL server. */
  timeoutMs?: number | undefined;
  /** Keeps the logs in EventStoreDB, and all else in the database. */
  eventStoreUrl?: string | undefined;
  /** The id of a backup to restore. Until `finishRestore`, the store opens for nothing else. */
  restoring?: string | undefined;
};

export interface Store {
  db: Database;
  log: RestorableLog;
  /** Executions have a log to themselves, so that their volume never slows the catalogue. */
  executionLog: RestorableLog;
  blobs: Blobs;
  parcels: Parcels;
  /** The bare pool under `db`, with no timeout. */
  pool: pg.Pool;
  /** Whether a write of this process has just found the database's disk full. */
  wasDiskFull(): boolean;
  /** Waits for checked-out clients, so stop followers and job workers first. */
  close(): Promise<void>;
}

export async function openStore(options: StoreOptions, logger: StoreLogger): Promise<Store> {
  const connections =
    "databaseUrl" in options
      ? await connectToServer(options.databaseUrl, logger)
      : await openEmbedded(options.dataDir, logger);
  try {
    return await assemble(connections, options, logger);
  } catch (error) {
    await connections.close();
    throw error;
  }
}

async function assemble(
  connections: Connections,
  options: StoreOptions,
  logger: StoreLogger,
): Promise<Store> {
  const { pool } = connections;
  const { eventStoreUrl, restoring, timeoutMs = TIMEOUT_MS } = options;
  const guarded = new GuardedPool(pool, "databaseUrl" in options ? timeoutMs : undefined, logger);
  const db: Database = new Kysely({ dialect: new PostgresDialect({ pool: guarded }) });
  await migrate(db, "store", storeMigrations);
  // Imported on demand, since gRPC is large and most deployments never need it.
  const openLog = eventStoreUrl
    ? (await import("./eventstoredb/eventstoredb-log.ts")).connectToEventStore(
        eventStoreUrl,
        logger,
      )
    : (name: string) => openPostgresLog(db, name, logger);
  await claimStore(db, {
    markerLog: eventStoreUrl ? await openLog("store") : undefined,
    restoring,
  });
  const log = await openLog("log");
  const executionLog = await openLog("execution_log");

  const parcels = new Parcels(db);
  const stopSweeping = repeat(
    SWEEP_MS,
    () => parcels.sweep(),
    (error) => logger.warn({ err: error }, "Could not sweep expired parcels"),
  );

  let closed: Promise<void> | undefined;
  function close(): Promise<void> {
    closed ??= stopSweeping().then(connections.close);
    return closed;
  }

  return {
    db,
    log,
    executionLog,
    blobs: new Blobs(db),
    parcels,
    pool,
    wasDiskFull: () => guarded.wasDiskFull,
    close,
  };
}
