import { type Database, sql } from "@skillplane/event-store";

const PAGE_ROWS = 2000;
const PAGE_BYTES = 4 * 1024 * 1024;

export interface PayloadKey {
  executionId: string;
  tenant: string;
  id: string;
}

/** A payload as a backup holds it. It keeps its time, so a restore never extends its life. */
export interface PayloadRow extends PayloadKey {
  storedAt: string;
  json: string;
}

/** The next few payloads of all tenants, of those stored by `until`. None after the last. */
export async function listPayloads(
  db: Database,
  until: string,
  after?: PayloadKey,
): Promise<PayloadRow[]> {
  const isNext = after
    ? sql`(execution_id, tenant, id) > (${after.executionId}, ${after.tenant}, ${after.id})`
    : sql`true`;
  const { rows } = await sql<PayloadKey & { storedAt: Date; json: string }>`
    select execution_id as "executionId", tenant, id, stored_at as "storedAt", json
    from (
      select *, sum(size) over (order by execution_id, tenant, id) - size as bytes_before
      from (
        select *, octet_length(json) as size from registry.payloads
        where ${isNext} and stored_at <= ${until}
        order by execution_id, tenant, id limit ${PAGE_ROWS}
      ) payload
    ) sized
    where bytes_before < ${PAGE_BYTES} order by execution_id, tenant, id`.execute(db);
  return rows.map((row) => ({ ...row, storedAt: row.storedAt.toISOString() }));
}

/** Passes over the payloads that are already there. */
export async function loadPayloads(db: Database, rows: readonly PayloadRow[]): Promise<void> {
  await sql`
    insert into registry.payloads (execution_id, tenant, id, stored_at, json)
    select * from json_to_recordset(${JSON.stringify(rows)})
      as ("executionId" text, tenant text, id uuid, "storedAt" timestamptz, json text)
    on conflict do nothing`.execute(db);
}
