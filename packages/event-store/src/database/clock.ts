import { type RawBuilder, sql } from "kysely";
import type { Database } from "./database.ts";

/**
 * Expiry times are written and compared by the database's clock, which all replicas share. A
 * replica whose own clock is wrong then neither deletes data early nor writes expired data.
 */
export const NOW = sql<Date>`now()`;

export function daysAgo(days: number): RawBuilder<Date> {
  return sql<Date>`now() - make_interval(secs => ${days * 86_400})`;
}

/** The database's time, for expiry checks in memory. It keeps running during an outage. */
export class DatabaseClock {
  readonly #db: Database;
  #offsetMs = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  now(): number {
    return Date.now() + this.#offsetMs;
  }

  async synchronise(): Promise<void> {
    const asked = Date.now();
    const { rows } = await sql<{ time: Date }>`select clock_timestamp() as time`.execute(this.#db);
    const time = Number(rows[0]?.time);
    // If the database's time falls between sending the query and its reply, the two clocks agree.
    this.#offsetMs = time - Math.min(Math.max(time, asked), Date.now());
  }
}
