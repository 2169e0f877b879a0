import { sql } from "kysely";
import type { Database } from "../database/database.ts";

/**
 * Deletes the blobs that `findUnused` returns. A blob that is stored again while `findUnused` runs
 * is kept, because a new version that `findUnused` did not see may be about to use it.
 */
export async function purgeBlobs(
  db: Database,
  tenant: string,
  findUnused: () => Promise<string[]>,
): Promise<void> {
  // As text, since a Date drops the microseconds.
  const { rows } = await sql<{ now: string }>`select now()::text as now`.execute(db);
  const digests = await findUnused();
  await sql`
    with unused as (
      select digest, tenant from store.blobs
      where digest = any(${digests}) and tenant = ${tenant}
        and touched_at < ${rows[0]?.now}::timestamptz
      order by digest for update
    ), chunks as (
      delete from store.blob_chunks where (digest, tenant) in (select * from unused)
    ), blobs as (
      delete from store.blobs where (digest, tenant) in (select * from unused)
    )
    insert into store.purged_blobs select unnest(${digests}::text[]), ${tenant} order by 1
    on conflict do nothing`.execute(db);
}
