import type { ListedSelection, Operations, Output, ParsedInput } from "@skillplane/contracts";
import type { Selectable, SelectQueryBuilder } from "@skillplane/event-store";
import {
  type Config,
  type Handlers,
  numericCursor,
  type Platform,
  pageOf,
} from "@skillplane/service-kit";
import { expiryCutoff, type SessionDatabase, type SessionTables } from "./tables.ts";

type RecordRow = Selectable<SessionTables["selection.records"]>;
type RecordQuery = SelectQueryBuilder<SessionTables, "selection.records", object>;
type ListAll = Operations["listAllSelections"];

export const LISTED_COLUMNS = ["number", "record", "outcome", "misses"] as const;

export function listingHandlers({
  store,
  config,
}: Platform): Handlers<"listSelections" | "listAllSelections"> {
  const db: SessionDatabase = store.db.withTables();
  return {
    listSelections: ({ session, ...request }, { tenant }) =>
      readPage(recordsOf(db, config, tenant).where("session", "=", session), request),

    listAllSelections: (request, { tenant }) => readPage(recordsOf(db, config, tenant), request),
  };
}

/** A tenant's records that have not expired. */
export function recordsOf(db: SessionDatabase, config: Config, tenant: string): RecordQuery {
  return db
    .selectFrom("selection.records")
    .where("tenant", "=", tenant)
    .where("time", ">=", expiryCutoff(config));
}

export function listed({
  record,
  outcome,
  misses,
}: Pick<RecordRow, "record" | "outcome" | "misses">): ListedSelection {
  return { ...record, outcome, misses };
}

async function readPage(
  records: RecordQuery,
  { outcome, limit, cursor }: ParsedInput<ListAll>,
): Promise<Output<ListAll>> {
  const wanted = outcome ? records.where("outcome", "=", outcome) : records;
  const rows = await wanted
    .select(LISTED_COLUMNS)
    .where("number", "<", String(numericCursor(cursor) ?? Number.MAX_SAFE_INTEGER))
    .orderBy("number", "desc")
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = pageOf(rows, limit, ({ number }) => number);
  return { selections: items.map(listed), nextCursor };
}
