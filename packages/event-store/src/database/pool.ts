import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { StoreLogger } from "../logger.ts";
import { failSilentQueries } from "./silence.ts";

/** A client that goes quiet inside a transaction is cut off, so that its locks are freed. */
export const IDLE_TRANSACTION_MS = 10_000;

export interface Connections {
  pool: pg.Pool;
  close(): Promise<void>;
}

export function connectToServer(databaseUrl: string, logger: StoreLogger): Connections {
  const config = {
    connectionString: databaseUrl,
    fallback_application_name: "skillplane",
    // BullMQ leaves its table names unqualified. All of ours name their schema.
    options: "-c search_path=bullmq",
    connectionTimeoutMillis: 5_000,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const connections = openPool(config, logger);
  failSilentQueries(connections.pool, config);
  return connections;
}

export function openPool(config: pg.PoolConfig, logger: StoreLogger): Connections {
  const pool = new pg.Pool(config);

  // An "error" event with no listener ends the process, and the pool listens only to idle clients.
  pool.on("connect", (client) => {
    client.once("error", (error) => {
      // The pool hangs the whole client on the error, which does not belong in a log.
      logger.warn({ reason: error.message }, "Lost a database connection");
    });
    client.on("error", ignoreRepeat);
  });
  pool.on("error", ignoreRepeat);

  async function close(): Promise<void> {
    // An ending pool never answers those who are still waiting for a client.
    while (pool.waitingCount > 0) await sleep(5);
    await pool.end();
  }

  return { pool, close };
}

function ignoreRepeat(): void {}
