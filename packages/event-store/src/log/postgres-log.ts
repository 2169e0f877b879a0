import { Problem } from "@skillplane/contracts";
import { sql } from "kysely";
import { batched } from "../batching/batched.ts";
import type { Database } from "../database/database.ts";
import { migrate } from "../database/migrate.ts";
import type { StoreLogger } from "../logger.ts";
import { checkStreamName, decodeEvent, type EncodedEvent, encodeEvent } from "./encode.ts";
import type { EventLog, LogPage, NewEvent, ReadOptions, StoredEvent } from "./event-log.ts";
import { toPosition } from "./postgres-position.ts";
import { readPage, readStreams, type StreamRead } from "./postgres-reads.ts";
import { logMigrations } from "./postgres-schema.ts";

const COMMIT_CHARACTERS = 4 * 1024 * 1024;

interface Append {
  stream: string;
  expectedVersion: number;
  events: EncodedEvent[];
}

/** The row numbers of an append's events, or null if its stream was at another version. */
type Outcome = string[] | null;

/** Opens the log kept in `schema`, creating it if need be. Logs never wait for one another. */
export async function openPostgresLog(
  db: Database,
  schema: string,
  logger: StoreLogger,
): Promise<EventLog> {
  await migrate(db, schema, logMigrations(schema));
  return new PostgresLog(db, schema, logger);
}

class PostgresLog implements EventLog {
  readonly #db: Database;
  readonly #schema: string;
  readonly #logger: StoreLogger;
  readonly #listeners = new Set<() => void>();
  readonly #commit = batched((appends: Append[]) => this.#commitTogether(appends), {
    weight: { max: COMMIT_CHARACTERS, weigh: charactersIn },
  });
  readonly #readStream = batched((reads: StreamRead[]) =>
    readStreams(this.#db, this.#schema, reads),
  );

  constructor(db: Database, schema: string, logger: StoreLogger) {
    this.#db = db;
    this.#schema = schema;
    this.#logger = logger;
  }

  async append(
    stream: string,
    expectedVersion: number,
    events: NewEvent[],
  ): Promise<StoredEvent[]> {
    checkStreamName(stream);
    const append = { stream, expectedVersion, events: events.map(encodeEvent) };
    const rowNumbers = await this.#commit(append);
    if (!rowNumbers) return this.#findEarlierAttempt(append);

    return append.events.map((event, index) =>
      decodeEvent(event, {
        stream,
        version: expectedVersion + index + 1,
        position: toPosition(rowNumbers[index] as string),
      }),
    );
  }

  async readStream(stream: string, afterVersion = 0): Promise<StoredEvent[]> {
    checkStreamName(stream);
    return this.#readStream({ stream, afterVersion });
  }

  read(options: ReadOptions): Promise<LogPage> {
    return readPage(this.#db, this.#schema, options);
  }

  onAppend(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async #commitTogether(appends: Append[]): Promise<Outcome[]> {
    const { rows } = await sql<{ positions: Outcome }>`
      select positions from ${sql.id(this.#schema, "append")}(${JSON.stringify(appends)})
    `.execute(this.#db);
    const outcomes = rows.map((row) => row.positions);
    if (outcomes.some((outcome) => outcome?.length)) this.#announce();
    return outcomes;
  }

  /** A stream at another version is a conflict, unless these very events are what moved it. */
  async #findEarlierAttempt({ stream, expectedVersion, events }: Append): Promise<StoredEvent[]> {
    const history = await this.readStream(stream);
    const stored = history.filter((event) => event.version > expectedVersion);
    const isRetry = events.length > 0 && events.every(({ id }, index) => id === stored[index]?.id);
    if (isRetry) return stored.slice(0, events.length);

    throw new Problem(
      "write_conflict",
      `Another write changed ${stream} first: it is at version ${history.length}, ` +
        `not ${expectedVersion}. Try again.`,
    );
  }

  #announce(): void {
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        // The events are committed, so their writers must not hear of a failure.
        this.#logger.error({ err: error }, "A listener to the log failed");
      }
    }
  }
}

function charactersIn({ events }: Append): number {
  return events.reduce((sum, event) => sum + event.data.length + event.metadata.length, 0);
}
