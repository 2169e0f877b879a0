import type { Kysely } from "kysely";

export type NoTables = Record<never, never>;

/**
 * Narrow it with `withTables<{ "schema.table": Row }>()`.
 *
 * The embedded database has one session. Inside a transaction, use only that transaction: a
 * call to the log, the blobs or the database itself would wait for it to end.
 */
export type Database<Tables = NoTables> = Kysely<Tables>;
