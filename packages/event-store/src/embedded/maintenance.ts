import type pg from "pg";
import type { StoreLogger } from "../logger.ts";
import { repeat } from "../repeat.ts";

const CHECK_MS = 2_000;
const MAINTENANCE_MS = 60_000;
const MAINTENANCE_WAL_BYTES = 64 * 1024 * 1024;

// Thresholds in proportion to a table's size, like autovacuum's, keep the total work linear.
const TABLES_DUE = `
  select format('%I.%I', schemaname, relname) as name
  from pg_stat_all_tables
  where greatest(n_dead_tup, n_mod_since_analyze) > 50 + 0.2 * n_live_tup`;

/**
 * PGlite has no background processes, so nothing else would recycle its write-ahead log, reuse
 * dead rows or update the planner's statistics. Returns a function that stops the maintenance.
 */
export function startMaintenance(pool: pg.Pool, logger: StoreLogger): () => Promise<void> {
  let lastMaintenance = performance.now();

  async function maintainIfDue(): Promise<void> {
    const timeIsUp = performance.now() - lastMaintenance > MAINTENANCE_MS;
    if (!timeIsUp && (await walSinceCheckpoint(pool)) < MAINTENANCE_WAL_BYTES) return;
    lastMaintenance = performance.now();

    await pool.query("select pg_stat_force_next_flush()");
    // A table at a time, so that other work gets its turn in between.
    const { rows } = await pool.query<{ name: string }>(TABLES_DUE);
    for (const { name } of rows) await pool.query(`vacuum (analyze) ${name}`);
    await pool.query("checkpoint");
  }

  return repeat(CHECK_MS, maintainIfDue, (error) => {
    logger.error({ err: error }, "The embedded database's maintenance failed");
  });
}

async function walSinceCheckpoint(pool: pg.Pool): Promise<number> {
  const { rows } = await pool.query<{ bytes: string }>(
    "select pg_current_wal_insert_lsn() - redo_lsn as bytes from pg_control_checkpoint()",
  );
  return Number(rows[0]?.bytes);
}
