import type { Execution } from "@skillplane/contracts";
import { type Database, sql } from "@skillplane/event-store";
import type { ExecutionTables } from "../executions/tables.ts";
import { addTo, type Rollup, rollupOf } from "./rollup.ts";

const DAY_MS = 86_400_000;

/**
 * The executions of one version that started on one UTC day. It is a row of `registry.tallies`,
 * whose column `tally` holds the rollup.
 */
export interface DailyRollup {
  tenant: string;
  skill: string;
  day: string;
  number: number;
  tally: Rollup;
}

type Key = Omit<DailyRollup, "tally">;

/** Subtracts the executions' earlier state from the daily rollups, and adds their new state. */
export async function updateRollups(
  tx: Database<ExecutionTables>,
  before: readonly Execution[],
  after: readonly Execution[],
): Promise<void> {
  const changes = new Map<string, DailyRollup>();
  function changeAt(key: Key): Rollup {
    const name = `${key.tenant}/${key.skill}/${key.day}/${key.number}`;
    const change = changes.get(name) ?? { ...key, tally: {} };
    changes.set(name, change);
    return change.tally;
  }
  for (const execution of before) addTo(changeAt(keyOf(execution)), rollupOf(execution), -1);
  for (const execution of after) addTo(changeAt(keyOf(execution)), rollupOf(execution));

  const asRows = (): ReturnType<typeof sql> =>
    sql`json_populate_recordset(null::registry.tallies, ${JSON.stringify([...changes.values()])})`;
  const stored = await sql<DailyRollup>`
    select stored.* from ${asRows()} changed
    join registry.tallies stored using (tenant, skill, day, number)`.execute(tx);
  for (const { tally, ...key } of stored.rows) addTo(changeAt(key), tally);
  for (const change of changes.values()) change.tally = withoutEmpty(change.tally);
  await sql`
    insert into registry.tallies select * from ${asRows()}
    on conflict (tenant, skill, day, number) do update set tally = excluded.tally`.execute(tx);
}

/** Oldest first. */
export async function readRollups(
  db: Database<ExecutionTables>,
  { tenant, skill, days }: { tenant: string; skill?: string; days: number },
): Promise<DailyRollup[]> {
  const firstDay = dayOf(new Date(Date.now() - (days - 1) * DAY_MS).toISOString());
  const { rows } = await sql<DailyRollup>`
    select * from registry.tallies
    where tenant = ${tenant} and day >= ${firstDay} ${skill ? sql`and skill = ${skill}` : sql``}
    order by day, number`.execute(db);
  return rows;
}

export function sumBy<Group>(
  rows: readonly DailyRollup[],
  groupOf: (row: DailyRollup) => Group,
): Map<Group, Rollup> {
  const sums = new Map<Group, Rollup>();
  for (const row of rows) sums.set(groupOf(row), addTo(sums.get(groupOf(row)) ?? {}, row.tally));
  return sums;
}

/**
 * Drops measures whose count fell to zero. A replay may never see an execution as running, and must
 * still produce the same row.
 */
function withoutEmpty(rollup: Rollup): Rollup {
  return Object.fromEntries(Object.entries(rollup).filter(([, [count]]) => count > 0));
}

function keyOf({ tenant, skill, version, startedAt }: Execution): Key {
  return { tenant, skill, day: dayOf(startedAt), number: version.number };
}

function dayOf(time: string): string {
  return time.slice(0, "2000-01-01".length);
}
