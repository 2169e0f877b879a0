import { sql } from "kysely";
import type { Database } from "./database.ts";

/** With any of these off, PostgreSQL may lose a commit that it acknowledged. */
const DURABILITY = ["fsync", "full_page_writes", "synchronous_commit"];

/** The database's version, and the settings that put its commits at risk. */
export async function readSettings(db: Database): Promise<{ version: string; off: string[] }> {
  const { rows } = await sql<{ version: string; off: string[] }>`
    select current_setting('server_version') as version, array(
      select name from pg_settings where name = any(${DURABILITY}) and setting = 'off' order by name
    ) as off`.execute(db);
  return rows[0] as { version: string; off: string[] };
}
