import { sql } from "kysely";
import type { Database } from "./database.ts";
import { LONG_RUNNING } from "./guarded-pool.ts";

/**
 * Creates the schema and runs the scripts that it has not had yet, all or none. A script is known
 * by its index, so a released list only ever grows at its end. Scripts qualify their tables.
 */
export async function migrate<Tables>(
  db: Database<Tables>,
  schema: string,
  migrations: readonly string[],
): Promise<void> {
  const history = sql.id(schema, "schema_migrations");

  await db.transaction().execute(async (tx) => {
    // Even "create if not exists" fails when two replicas run it at the same moment.
    const lockName = `skillplane.migrate.${schema}`;
    const lock = sql`select pg_advisory_xact_lock(hashtextextended(${lockName}, 0))`;
    await sql`${sql.raw(LONG_RUNNING)}${lock}`.execute(tx);
    await sql`
      create schema if not exists ${sql.id(schema)};
      create table if not exists ${history} (
        number integer primary key,
        applied_at timestamptz not null default now()
      )`.execute(tx);

    const { rows: applied } = await sql`select number from ${history}`.execute(tx);
    if (applied.length > migrations.length) {
      throw new Error(
        `A newer release of Skillplane has migrated this database: the schema "${schema}" has ` +
          `had ${applied.length} migrations, and this release knows ${migrations.length}. ` +
          "Upgrade Skillplane to use it.",
      );
    }

    for (const [number, script] of migrations.entries()) {
      if (number < applied.length) continue;
      await sql.raw(LONG_RUNNING + script).execute(tx);
      await sql`insert into ${history} (number) values (${number})`.execute(tx);
    }
  });
}
