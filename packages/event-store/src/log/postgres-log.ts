import { Problem } from "@skillplane/contracts";
import { sql } from "kysely";
import { batched } from "../batching/batched.ts";
import type { Database } from "../database/database.ts";
import { migrate } from "../database/migrate.ts";
import type { StoreLogger } from "../logger.ts";
import { checkStreamName, decodeEvent, type EncodedEvent, encodeEvent } from "./encode.ts";
import {
  type AppendPreconditions,
  type ExportedEvent,
  type LogPage,
  type NewEvent,
  type Position,
  type ReadOptions,
  type RestorableLog,
  START,
  type StoredEvent,
} from "./event-log.ts";
import { Listeners } from "./listeners.ts";
import { hasBlobs, hasPositions, isFullyRestored } from "./postgres-guards.ts";
import { toPosition } from "./postgres-position.ts";
import { readPage, readStreams, type StreamRead } from "./postgres-reads.ts";
import { logMigrations } from "./postgres-schema.ts";
import { writeConflict } from "./refusals.ts";

const COMMIT_CHARACTERS = 4 * 1024 * 1024;

interface Append {
  stream: string;
  expectedVersion: number;
  events: EncodedEvent[];
  preconditions: AppendPreconditions;
}

/** The row numbers of an append's events, or null if its stream was at another version. */
type Outcome = string[] | null;

/** Opens the log kept in `schema`, creating it if need be. Logs never wait for one another. */
export async function openPostgresLog(
  db: Database,
  schema: string,
  logger: StoreLogger,
): Promise<RestorableLog> {
  await migrate(db, schema, logMigrations(schema));
  return new PostgresLog(db, schema, logger);
}

class PostgresLog implements RestorableLog {
  readonly #db: Database;
  readonly #schema: string;
  readonly #listeners: Listeners;
  readonly #commit = batched((appends: Append[]) => this.#commitTogether(appends), {
    weight: { max: COMMIT_CHARACTERS, weigh: charactersIn },
  });
  readonly #readStream = batched((reads: StreamRead[]) =>
    readStreams(this.#db, this.#schema, reads),
  );

  constructor(db: Database, schema: string, logger: StoreLogger) {
    this.#db = db;
    this.#schema = schema;
    this.#listeners = new Listeners(logger);
  }

  async append(
    stream: string,
    expectedVersion: number,
    events: NewEvent[],
    preconditions: AppendPreconditions = {},
  ): Promise<StoredEvent[]> {
    checkStreamName(stream);
    const append = { stream, expectedVersion, events: events.map(encodeEvent), preconditions };
    const rowNumbers = await this.#commit(append);
    if (!rowNumbers) return this.#findEarlierAttempt(append);

    return append.events.map((event, index) =>
      decodeEvent(event, {
        stream,
        version: expectedVersion + index + 1,
        position: toPosition(rowNumbers[index] as string, event.id),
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

  async head(): Promise<Position> {
    return (await this.read({ after: START, categories: [], limit: 1 })).position;
  }

  async load(events: readonly ExportedEvent[]): Promise<void> {
    const rows = events.map((event) => {
      checkStreamName(event.stream);
      return { stream: event.stream, version: event.version, ...encodeEvent(event) };
    });
    await sql`
      insert into ${sql.id(this.#schema, "events")}
        (stream, version, id, type, schema_version, time, data, metadata)
      select stream, version, id, type, schema_version, time, data, metadata
      from rows from (json_to_recordset(${JSON.stringify(rows)}) as (
        stream text, version integer, id text, type text, "schemaVersion" integer,
        time text, data text, metadata text
      )) with ordinality as given
        (stream, version, id, type, schema_version, time, data, metadata, turn)
      order by turn
      on conflict (stream, version) do nothing`.execute(this.#db);
  }

  onAppend(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  async #commitTogether(appends: Append[]): Promise<Outcome[]> {
    const positions = appends.flatMap(({ preconditions }) => preconditions.position ?? []);
    const blobs = appends.flatMap(({ preconditions }) => preconditions.blobs ?? []);
    const given = JSON.stringify(appends.map(({ preconditions, ...append }) => append));
    // The conditions name no column, so they are tested before the function is called.
    const { rows } = await sql<{ positions: Outcome }>`
      select positions from ${sql.id(this.#schema, "append")}(${given})
      where ${isFullyRestored(this.#schema)} and ${hasPositions(this.#schema, positions)} and ${hasBlobs(blobs)}
    `.execute(this.#db);
    if (rows.length === 0) {
      throw new Problem(
        "unavailable",
        "The database has gone back to an earlier point. Try again.",
      );
    }
    const outcomes = rows.map((row) => row.positions);
    if (outcomes.some((outcome) => outcome?.length)) this.#listeners.announce();
    return outcomes;
  }

  /** A stream at another version is a conflict, unless these very events are what moved it. */
  async #findEarlierAttempt({ stream, expectedVersion, events }: Append): Promise<StoredEvent[]> {
    const history = await this.readStream(stream);
    const stored = history.filter((event) => event.version > expectedVersion);
    const isRetry = events.length > 0 && events.every(({ id }, index) => id === stored[index]?.id);
    if (isRetry) return stored.slice(0, events.length);
    throw writeConflict(stream, history.length, expectedVersion);
  }
}

function charactersIn({ events }: Append): number {
  return events.reduce((sum, event) => sum + event.data.length + event.metadata.length, 0);
}
