import { setTimeout as sleep } from "node:timers/promises";
import { CompiledQuery, type Database, sql } from "@skillplane/event-store";
import {
  type PgPool,
  type PgQueryable,
  type PgQueryResult,
  PostgresConnection,
  PostgresQueueBackend,
  runMigrations,
  type WorkerOptions,
} from "bullmq";

const RETRY_MS = 1000;

export async function migrateQueues(db: Database): Promise<void> {
  await db.connection().execute((connection) => runMigrations(queryable(connection)));
}

/**
 * BullMQ's backend, made to keep nothing in a session, so that it works through a pooler and
 * follows the store to a new primary. It needs no LISTEN: every replica adds the work that falls
 * due, and then wakes its own worker.
 */
export class PostgresBackend extends PostgresQueueBackend {
  #woken = new AbortController();

  /** A backend reads the lock's duration and the like from its own options, not its worker's. */
  constructor(db: Database, name: string, workerOptions: Partial<WorkerOptions> = {}) {
    super(new StoreConnection(db), name, { ...workerOptions, connection: {} });
  }

  wake(): void {
    this.#woken.abort();
  }

  override async waitForJob(seconds: number): Promise<null> {
    await sleep(1000 * seconds, undefined, { signal: this.#woken.signal }).catch(() => {
      this.#woken = new AbortController();
    });
    return null;
  }

  override async disconnectBlocking(): Promise<void> {
    this.wake();
  }

  /** Pauses after an error, since BullMQ's worker would retry at once, in a tight loop. */
  override async moveToActive(token: string, name?: string): Promise<unknown[]> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS);
      throw error;
    }
  }
}

class StoreConnection extends PostgresConnection {
  constructor(db: Database) {
    super(asPool(db));
  }

  /** Skipped: `migrateQueues` has checked the schema, and BullMQ would cache a failure for ever. */
  override async waitUntilReady(): Promise<void> {}
}

function asPool(db: Database): PgPool {
  const pool: PgPool = {
    query: (text, values) =>
      db.transaction().execute(async (tx) => {
        // BullMQ leaves its table names unqualified.
        await sql`set local search_path = bullmq`.execute(tx);
        return queryable(tx).query(text, values);
      }),
    connect: () => Promise.reject(new Error("The job queue may not hold a connection.")),
    // The store logs a lost connection, and closes its own pool.
    on: () => pool,
    removeAllListeners: () => pool,
    end: async () => {},
  };
  return pool;
}

function queryable(db: Database): PgQueryable {
  return {
    query: <Row>(text: string, values: readonly unknown[] = []): Promise<PgQueryResult<Row>> =>
      db.executeQuery<Row>(CompiledQuery.raw(text, [...values])),
  };
}
