import { type RawBuilder, sql } from "kysely";
import type { Database } from "../database/database.ts";
import { decodeEvent, type EncodedEvent } from "./encode.ts";
import { type LogPage, PAGE_BYTES, type ReadOptions, type StoredEvent } from "./event-log.ts";
import { LogRewound } from "./position.ts";
import { hasPositions, isFullyRestored } from "./postgres-guards.ts";
import { toPosition, toRowNumber } from "./postgres-position.ts";
import { stillRestoring } from "./refusals.ts";

interface EventRow extends EncodedEvent {
  stream: string;
  version: number;
  position: string;
}

interface LogState {
  /** The last event's row number and id. Null in an empty log. */
  head: string | null;
  headId: string;
  hasAfter: boolean;
  isFullyRestored: boolean;
  isStandby: boolean;
}

/** A read that finds nothing still gives one row, for the state of the log. */
type PageRow = LogState & ((EventRow & { found: number }) | { found: null });

const eventColumns = sql`
  id, type, schema_version as "schemaVersion", time, data, metadata, stream, version, position`;

export interface StreamRead {
  stream: string;
  afterVersion: number;
}

/** The events of each stream, in the order in which the streams are given. */
export async function readStreams(
  db: Database,
  schema: string,
  reads: readonly StreamRead[],
): Promise<StoredEvent[][]> {
  const streams = reads.map(({ stream }) => stream);
  const versions = reads.map(({ afterVersion }) => afterVersion);
  const { rows } = await sql<EventRow & { number: number }>`
    select number::integer, ${eventColumns}
    from unnest(${streams}::text[], ${versions}::integer[])
      with ordinality as wanted (name, known, number), lateral (
      select * from ${sql.id(schema, "events")}
      where stream = wanted.name and version > wanted.known order by version
    ) event
    order by number, version`.execute(db);

  const histories = streams.map((): StoredEvent[] => []);
  for (const row of rows) histories[row.number - 1]?.push(toStoredEvent(row));
  return histories;
}

export async function readPage(
  db: Database,
  schema: string,
  options: ReadOptions,
): Promise<LogPage> {
  const table = sql.id(schema, "events");
  // One statement, so that the head and the events come from the same snapshot.
  const { rows } = await sql<PageRow>`
    with log as materialized (
      select head, (select id from ${table} where position = head) as "headId",
        ${hasPositions(schema, [options.after])} as "hasAfter",
        ${isFullyRestored(schema)} as "isFullyRestored", pg_is_in_recovery() as "isStandby"
      from (select max(position) as head from ${table}) last
    )
    select log.*, found, ${eventColumns}
    from log
    left join (
      select *,
        count(*) over ()::integer as found,
        row_number() over earlier as number,
        sum(octet_length(data)) over earlier as bytes_before
      from (${candidates(table, options)}) candidate
      window earlier as (order by position rows between unbounded preceding and 1 preceding)
    ) event on number <= ${options.limit} and coalesce(bytes_before, 0) < ${PAGE_BYTES}
    order by position`.execute(db);

  const log = rows[0] as PageRow;
  if (!log.isFullyRestored || (log.isStandby && !log.hasAfter)) throw stillRestoring();
  if (!log.hasAfter) throw new LogRewound();

  const events = rows.filter((row) => row.found !== null).map(toStoredEvent);
  const atEnd = events.length === (log.found ?? 0);
  const reached = atEnd && log.head ? toPosition(log.head, log.headId) : events.at(-1)?.position;
  return { events, position: reached ?? options.after, atEnd };
}

/** The next events, with one more than the limit to tell whether the page is the last. */
function candidates(
  table: RawBuilder<unknown>,
  { after, categories, limit }: ReadOptions,
): RawBuilder<unknown> {
  const from = toRowNumber(after);
  if (!categories) {
    return sql`select * from ${table} where position > ${from} order by position limit ${limit + 1}`;
  }
  // Written as a range, which only the category index can serve. Given "category = wanted", the
  // planner may walk the whole log in search of a rare category.
  return sql`
    select event.* from unnest(${[...new Set(categories)]}::text[]) as wanted, lateral (
      select * from ${table}
      where (category, position) > (wanted, ${from}) and category <= wanted
      order by category, position limit ${limit + 1}
    ) event
    order by position limit ${limit + 1}`;
}

function toStoredEvent(row: EventRow): StoredEvent {
  const { id, stream, version, position } = row;
  return decodeEvent(row, { stream, version, position: toPosition(position, id) });
}
