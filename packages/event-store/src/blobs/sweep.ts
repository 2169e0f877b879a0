import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import type { StoreLogger } from "../logger.ts";
import { type Projection, project } from "../projections/project.ts";
import type { Store } from "../store.ts";

const DIGEST = /[0-9a-f]{64}/g;
const DELETED_TOGETHER = 100;

/**
 * Deletes the blobs that no event names and that no put has touched for a day, and returns their
 * number. An event names a blob by holding its digest anywhere in its data, so this needs to know
 * no event type. A writer puts a blob just before it appends, which keeps it for that day.
 */
export async function sweepBlobs(
  { db, log, executionLog }: Store,
  logger: StoreLogger,
  stopping: AbortSignal,
): Promise<number> {
  for (const [name, source] of Object.entries({ log, executionLog })) {
    const names = project(db, source, namedDigests(name), logger);
    const stop = (): Promise<void> => names.stop();
    stopping.addEventListener("abort", stop);
    try {
      stopping.throwIfAborted();
      await names.catchUp();
    } finally {
      stopping.removeEventListener("abort", stop);
      await stop();
    }
  }

  let total = 0;
  while (!stopping.aborted) {
    const deleted = await deleteUnnamed(db);
    total += deleted;
    if (deleted < DELETED_TOGETHER) break;
  }
  return total;
}

function namedDigests(logName: string): Projection {
  return {
    name: `store.named_digests.${logName}`,
    // Its table is not listed, so that no rebuild empties it. Another replica may be sweeping at
    // that moment, and would take every blob for unused.
    tables: [],
    async apply(tx, events): Promise<void> {
      const digests = events.flatMap(({ data }) => JSON.stringify(data).match(DIGEST) ?? []);
      await sql`
        insert into store.named_digests select distinct unnest(${digests}::text[]) order by 1
        on conflict do nothing`.execute(tx);
    },
  };
}

/** Skips blobs that a `put` has locked. A later `put` waits, and then stores the blob again. */
async function deleteUnnamed(db: Database): Promise<number> {
  const { rows } = await sql`
    with unnamed as (
      select digest, tenant from store.blobs blob
      where touched_at < now() - interval '1 day'
        and not exists (select from store.named_digests where digest = blob.digest)
      limit ${DELETED_TOGETHER} for update skip locked
    ), chunks as (
      delete from store.blob_chunks where (digest, tenant) in (select * from unnamed)
    )
    delete from store.blobs where (digest, tenant) in (select * from unnamed)
    returning digest`.execute(db);
  return rows.length;
}
