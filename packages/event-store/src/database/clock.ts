import { type RawBuilder, sql } from "kysely";

/**
 * What expires is stamped and judged by the database's clock. All replicas share it, so one whose
 * own clock is wrong neither deletes data early nor writes data that is born expired.
 */
export const NOW = sql<Date>`now()`;

export function daysAgo(days: number): RawBuilder<Date> {
  return sql<Date>`now() - make_interval(secs => ${days * 86_400})`;
}
