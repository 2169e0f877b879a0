import { expect, test } from "vitest";
import { migrate } from "../database/migrate.ts";
import { isUnavailable } from "../database/unavailable.ts";
import { openPostgresLog } from "../log/postgres-log.ts";
import { newEvent, readAll, recordingLogger, times, uniqueName } from "./fixtures.ts";
import type { Replicas } from "./replicas.ts";

export function databaseContract(replicas: () => Replicas) {
  const query = async (text: string) => (await replicas().store.pool.query(text)).rows;
  const scripts = (schema: string) => [
    `create table ${schema}.runs (n int); insert into ${schema}.runs values (0)`,
    `insert into ${schema}.runs values (1)`,
  ];

  test("runs each migration once when replicas start together", async () => {
    const { db } = replicas().store;
    const schema = uniqueName();

    await Promise.all(times(5, () => migrate(db, schema, scripts(schema).slice(0, 1))));
    await Promise.all(times(5, () => migrate(db, schema, scripts(schema))));

    expect(await query(`select n from ${schema}.runs order by n`)).toEqual([{ n: 0 }, { n: 1 }]);
  });

  test("leaves nothing behind when a migration fails", async () => {
    const { db } = replicas().store;
    const schema = uniqueName();

    await expect(migrate(db, schema, [...scripts(schema), "nonsense"])).rejects.toThrow("syntax");
    await migrate(db, schema, scripts(schema));

    expect(await query(`select n from ${schema}.runs`)).toHaveLength(2);
  });

  test("refuses a database that a newer release has migrated", async () => {
    const { db } = replicas().store;
    const schema = uniqueName();
    await migrate(db, schema, scripts(schema));

    await expect(migrate(db, schema, scripts(schema).slice(0, 1))).rejects.toThrow("newer release");
  });

  test("keeps a second log apart from the first", async () => {
    const { db, log } = replicas().store;
    const second = await openPostgresLog(db, uniqueName(), recordingLogger());
    const stream = `${uniqueName()}/1`;

    const stored = await second.append(stream, 0, [newEvent()]);

    expect(await readAll(second)).toEqual(stored);
    expect(await log.readStream(stream)).toEqual([]);
  });

  test("fails only the query that is wrong, and calls it no outage", async () => {
    const { pool } = replicas().store;

    const outcomes = await Promise.allSettled(
      [1, 0, 2, 0, 4].map((divisor) => pool.query("select 4 / $1::int as n", [divisor])),
    );

    expect(outcomes.map(({ value }) => value?.rows[0].n)).toEqual([4, undefined, 2, undefined, 1]);
    expect(isUnavailable(outcomes[1].reason)).toBe(false);
  });

  test("hides an open transaction, and rolls it back when its client goes", async () => {
    const table = `public.${uniqueName()}`;
    await query(`create table ${table} (n int)`);
    const client = await replicas().store.pool.connect();
    await client.query(`begin; insert into ${table} values (1)`);

    const reading = query(`select n from ${table}`);
    await client.query(`insert into ${table} values (2)`);
    client.release(true);

    expect(await reading).toEqual([]);
  });
}
