import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@skillplane/contracts";
import pg from "pg";
import type { StoreLogger } from "../logger.ts";
import { isUnavailable } from "./unavailable.ts";

/** A client that goes quiet inside a transaction is cut off, so that its locks are freed. */
export const IDLE_TRANSACTION_MS = 10_000;

export interface Connections {
  pool: pg.Pool;
  close(): Promise<void>;
}

/**
 * Passes no session settings when it connects: PgBouncer would refuse them, and `?options=` in the
 * URL would replace them. Nor may any code keep state on a connection between transactions.
 */
export async function connectToServer(
  databaseUrl: string,
  logger: StoreLogger,
): Promise<Connections> {
  const config = {
    connectionString: databaseUrl,
    fallback_application_name: "skillplane",
    connectionTimeoutMillis: 5_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const connections = openPool(config, logger);
  connections.pool.on("connect", ({ connection: { stream } }) => {
    // A hung server never closes its side, and the open socket would keep the process alive.
    stream.once("finish", () => stream.destroy());
  });

  try {
    (await connections.pool.connect()).release();
    return connections;
  } catch (error) {
    await connections.close();
    if (isUnavailable(error)) throw error;
    throw new Problem(
      "invalid_input",
      `Cannot connect to PostgreSQL (${(error as Error).message}). Check DATABASE_URL, which ` +
        "looks like postgres://user:password@host:5432/database.",
    );
  }
}

export function openPool(config: pg.PoolConfig, logger: StoreLogger): Connections {
  const pool = new pg.Pool(config);

  // An "error" event with no listener ends the process, and the pool listens only to idle clients.
  pool.on("connect", (client) => {
    client.once("error", (error) => {
      // The pool attaches the whole client to the error, so log only the message.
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
