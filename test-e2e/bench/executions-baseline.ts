import { randomUUID } from "node:crypto";
import type pg from "pg";

type Row = Record<string, unknown>;

/**
 * Copies the rows of one recorded execution into tables like the real ones, indexes included:
 * two events, two payloads, the look-up row and its artifact. An execution is two statements,
 * each its own commit, as its start and its finish are. Nothing is read, checked or published.
 */
export async function plainInserts(pool: pg.Pool, executionId: string) {
  async function copy(table: string, where: string, columns = "*"): Promise<Row[]> {
    await pool.query(`create table plain.${table.split(".")[1]} (like ${table} including all)`);
    return (await pool.query(`select ${columns} from ${table} where ${where}`, [executionId])).rows;
  }
  await pool.query("create schema plain");
  const events = await copy(
    "execution_log.events",
    "stream like '%/' || $1 order by version",
    "stream, version, id, type, schema_version, time, data, metadata",
  );
  const payloads = await copy("registry.payloads", "execution_id = $1");
  const [execution] = await copy("registry.executions", "id = $1");
  const [artifact] = await copy("registry.artifacts", "execution_id = $1");

  let made = 0;
  return async () => {
    const id = String(made++).padStart(executionId.length, "0");
    const stream = String(events[0].stream).replace(executionId, id);
    const started_at = new Date().toISOString();
    const half = (index: number) => ({
      events: { ...events[index], stream },
      payloads: { ...payloads[index], execution_id: id, id: randomUUID() },
    });
    await insert(pool, { ...half(0), executions: { ...execution, id, started_at, trace_id: id } });
    await insert(pool, { ...half(1), artifacts: { ...artifact, id, execution_id: id } });
  };
}

function insert(pool: pg.Pool, rowsByTable: Record<string, Row>) {
  const values: unknown[] = [];
  const inserts = Object.entries(rowsByTable).map(([table, row]) => {
    const places = Object.values(row).map((value) => `$${values.push(value)}`);
    return `${table} as (insert into plain.${table} (${Object.keys(row)}) values (${places}))`;
  });
  return pool.query(`with ${inserts} select`, values);
}
