import type { RowCursor, TableRow } from "@skillplane/contracts";
import { type RawBuilder, type SqlBool, sql } from "kysely";
import { batches } from "../batching/batches.ts";
import type { Database } from "../database/database.ts";
import { migrate } from "../database/migrate.ts";

const READ_ROWS = 100;
const PAGE_ROWS = 2000;
const PAGE_CHARACTERS = 4 * 1024 * 1024;

export interface BackupTable {
  /** With its schema. */
  name: string;
  /** What a backup holds. A column that an older backup lacks gets its default. */
  columns: string[];
  /** Indexed columns that are unique together. Rows are read, and so restored, in this order. */
  order: string[];
}

/** Backs up and restores those tables of a service that cannot be rebuilt from a log. */
export class BackupTables {
  readonly #schema: string;
  readonly #migrations: readonly string[];
  readonly #tables: readonly BackupTable[];

  constructor(schema: string, migrations: readonly string[], tables: readonly BackupTable[]) {
    this.#schema = schema;
    this.#migrations = migrations;
    this.#tables = tables;
  }

  migrate(db: Database): Promise<void> {
    return migrate(db, this.#schema, this.#migrations);
  }

  /** A few megabytes of all tenants' rows. `next` is absent after the last. */
  async read(
    db: Database,
    from: RowCursor = { table: 0 },
  ): Promise<{ rows: TableRow[]; next?: RowCursor }> {
    const rows: TableRow[] = [];
    let characters = 0;
    let cursor = from;
    while (rows.length < PAGE_ROWS && characters < PAGE_CHARACTERS) {
      const table = this.#tables[cursor.table];
      if (!table) return { rows };
      const found = await readAfter(db, table, cursor.after);
      for (const { values } of found) {
        rows.push({ table: table.name, values });
        for (const value of Object.values(values)) characters += value?.length ?? 0;
      }
      cursor =
        found.length < READ_ROWS
          ? { table: cursor.table + 1 }
          : { table: cursor.table, after: found.at(-1)?.key };
    }
    return { rows, next: cursor };
  }

  accepts({ table, values }: TableRow): boolean {
    const own = this.#tables.find(({ name }) => name === table);
    return own !== undefined && Object.keys(values).every((key) => own.columns.includes(key));
  }

  /** Passes over other services' rows, and those that are already there. */
  async load(db: Database, rows: readonly TableRow[]): Promise<void> {
    for (const { name } of this.#tables) {
      const own = rows.filter(({ table }) => table === name).map(({ values }) => values);
      for (const batch of batches(own)) {
        await db
          .withTables<Record<string, TableRow["values"]>>()
          .insertInto(name)
          .values(batch)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    }
  }
}

async function readAfter(
  db: Database,
  { name, columns, order }: BackupTable,
  after: string[] | undefined,
): Promise<{ key: string[]; values: TableRow["values"] }[]> {
  const asText = (column: string): RawBuilder<string> => sql`${sql.id(column)}::text`;
  const key = sql.join(order.map((column) => sql.id(column)));
  const isNext = after ? sql<SqlBool>`(${key}) > (${sql.join(after)})` : sql<SqlBool>`true`;
  const { rows } = await sql<{ key: string[]; values: TableRow["values"] }>`
    select
      json_build_array(${sql.join(order.map(asText))}) as key,
      json_object(${columns}::text[], array[${sql.join(columns.map(asText))}]) as "values"
    from ${sql.table(name)} where ${isNext} order by ${key} limit ${READ_ROWS}`.execute(db);
  return rows;
}
