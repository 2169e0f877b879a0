import type { Socket } from "node:net";
import type { PostgresPool, PostgresPoolClient } from "kysely";
import type pg from "pg";
import type { StoreLogger } from "../logger.ts";
import { IDLE_TRANSACTION_MS } from "./pool.ts";
import { isDiskFull, isUnavailable, outageProblem } from "./unavailable.ts";

/** Put before a statement that may rightly run for long, such as a migration. */
export const LONG_RUNNING = "/* long-running */ ";
const LONG_RUNNING_MS = 3_600_000;

const BEGIN = /^(begin|start transaction)\b/i;
const LIMIT_IDLING = `; set local idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`;

/** How long a write that found the disk full is remembered, unless its statement then succeeds. */
const DISK_FULL_MS = 30_000;

const WARN_AGAIN_MS = 60_000;

/**
 * The pool as Kysely sees it. It times queries out, and after an outage it reuses no earlier
 * connection: each of them may be cut too, or lead to a primary that has been demoted.
 */
export class GuardedPool implements PostgresPool {
  readonly #pool: pg.Pool;
  readonly #timeoutMs: number | undefined;
  readonly #logger: StoreLogger;
  #trusted = new WeakSet<pg.PoolClient>();
  readonly #seen = new WeakSet<pg.PoolClient>();
  #diskFull: { statement: string; at: number } | undefined;
  readonly #warnedAt = new Map<string, number>();

  /** The embedded database needs no timeout, since no network lies between. */
  constructor(pool: pg.Pool, timeoutMs: number | undefined, logger: StoreLogger) {
    this.#pool = pool;
    this.#timeoutMs = timeoutMs;
    this.#logger = logger;
  }

  get wasDiskFull(): boolean {
    return this.#diskFull !== undefined && performance.now() - this.#diskFull.at < DISK_FULL_MS;
  }

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.#trustedClient();
    let outage: unknown;

    const query = async (statement: string, values: unknown[]): Promise<pg.QueryResult> => {
      // Fail the rollback that Kysely sends next, which would hang. Closing the socket rolls back.
      if (outage) throw outage;
      try {
        const result = await this.#run(client, statement, values);
        if (statement === this.#diskFull?.statement) this.#diskFull = undefined;
        return result;
      } catch (error) {
        this.#warnOfOutage(error);
        if (isDiskFull(error)) {
          this.#diskFull = { statement, at: performance.now() };
        } else if (isUnavailable(error)) {
          outage = error;
          if (this.#trusted.has(client)) this.#trusted = new WeakSet();
        }
        throw error;
      }
    };
    return {
      // Kysely's type also has an overload for cursors, which nothing here uses.
      query: query as unknown as PostgresPoolClient["query"],
      release: (discard) => client.release(discard || !this.#trusted.has(client)),
    };
  }

  end(): Promise<void> {
    return this.#pool.end();
  }

  /**
   * Outages are logged here, once a minute. Failed requests do not log them, and followers would
   * not notice a read-only server.
   */
  #warnOfOutage(err: unknown): void {
    const detail = outageProblem(err)?.message;
    if (detail === undefined) return;
    const now = performance.now();
    if (now - (this.#warnedAt.get(detail) ?? -WARN_AGAIN_MS) < WARN_AGAIN_MS) return;
    this.#warnedAt.set(detail, now);
    this.#logger.warn({ err }, detail);
  }

  async #trustedClient(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      if (!this.#seen.has(client)) {
        this.#seen.add(client);
        this.#trusted.add(client);
      }
      if (this.#trusted.has(client)) return client;
      client.release(true);
    }
  }

  /** The timeout is the socket's, so a large result may take as long as it keeps arriving. */
  async #run(client: pg.PoolClient, statement: string, values: unknown[]): Promise<pg.QueryResult> {
    if (this.#timeoutMs === undefined) return client.query(statement, values);

    const socket = client.connection.stream as Socket;
    const timeoutMs = statement.startsWith(LONG_RUNNING) ? LONG_RUNNING_MS : this.#timeoutMs;
    function giveUp(): void {
      const error = new Error(`PostgreSQL did not answer within ${timeoutMs} ms`);
      socket.destroy(Object.assign(error, { code: "ETIMEDOUT" }));
    }
    socket.setTimeout(timeoutMs, giveUp);
    try {
      const text = BEGIN.test(statement) ? statement + LIMIT_IDLING : statement;
      return await client.query(text, values);
    } finally {
      socket.setTimeout(0).off("timeout", giveUp);
    }
  }
}
