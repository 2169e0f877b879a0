import { type Operations, type ParsedInput, Problem } from "@skillplane/contracts";
import { type Selectable, type SqlBool, sql } from "@skillplane/event-store";
import { type Page, pageOf } from "@skillplane/service-kit";
import type { SessionDatabase, SessionTables } from "./tables.ts";

export type SessionSearch = ParsedInput<Operations["listSessions"]>;

/** To the millisecond, which is all that a `Date`, and so a cursor, can hold. */
const LAST_USED = sql<Date>`date_trunc('milliseconds', updated_at)`;

/** No index gives the order by time, since every turn would have to update it. */
export async function findSessions(
  db: SessionDatabase,
  tenant: string,
  { query, order, limit, cursor }: SessionSearch,
): Promise<Page<Selectable<SessionTables["selection.sessions"]>>> {
  let found = db
    .selectFrom("selection.sessions")
    .selectAll()
    .where("tenant", "=", tenant)
    .limit(limit + 1);
  if (query) {
    // The column's own collation knows the letter case of ASCII only.
    found = found.where(sql<SqlBool>`strpos(lower(id collate "default"), lower(${query})) > 0`);
  }

  if (order === "id") {
    const rows = await found
      .where("id", ">", cursor ?? "")
      .orderBy("id")
      .execute();
    return pageOf(rows, limit, ({ id }) => id);
  }

  if (cursor) {
    const { time, id } = parseCursor(cursor);
    found = found.where(sql<SqlBool>`(${LAST_USED}, id) < (${time}, ${id})`);
  }
  const rows = await found.orderBy(LAST_USED, "desc").orderBy("id", "desc").execute();
  return pageOf(rows, limit, ({ updated_at, id }) => `${updated_at.getTime()}~${id}`);
}

function parseCursor(cursor: string): { time: string; id: string } {
  const [, milliseconds, id] = /^(\d{1,14})~(.+)$/s.exec(cursor) ?? [];
  if (id) return { time: new Date(Number(milliseconds)).toISOString(), id };
  throw new Problem("invalid_input", "cursor: must be the nextCursor of an earlier page.");
}
