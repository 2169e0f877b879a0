import { sql } from "kysely";
import type { Database } from "./database.ts";

/**
 * Throws if the database is read-only or has no room to grow. It fills a new table with 256 KiB,
 * since on a full disk a small write still finds room in the pages that exist.
 */
export async function probeWrites(db: Database): Promise<void> {
  // Statements that are sent together are one transaction.
  await sql`
    select pg_advisory_xact_lock(hashtextextended('skillplane.probe', 0));
    create unlogged table store.probe as select repeat('x', 1024) from generate_series(1, 256);
    drop table store.probe`.execute(db);
}
