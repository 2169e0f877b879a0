import { sql, type Transaction } from "kysely";
import type { Database, NoTables } from "../database/database.ts";
import {
  type EventLog,
  type LogPage,
  type Position,
  START,
  type StoredEvent,
} from "../log/event-log.ts";
import { isInLog } from "../log/position.ts";
import type { StoreLogger } from "../logger.ts";
import { Follower } from "./follower.ts";
import { readWholeAppends } from "./whole-appends.ts";

export interface Projection<Tables = NoTables> {
  /** Names the checkpoint, which every replica shares. */
  name: string;
  /** Only streams of these categories. All streams when absent. */
  categories?: readonly string[];
  /** Its tables, with their schema. They are emptied whenever it starts from the first event. */
  tables: readonly string[];
  /** Uses `tx` alone: the embedded database serves nothing else until it ends. */
  apply(tx: Transaction<Tables>, events: StoredEvent[]): Promise<void>;
}

/** Keeps tables current. Each event takes effect once, however many replicas run this. */
export function project<Tables>(
  db: Database<Tables>,
  log: EventLog,
  projection: Projection<Tables>,
  logger: StoreLogger,
): Follower {
  const { name, categories, tables } = projection;
  /** A stretch of the log that is known to hold no event of these categories, so reads can skip it. */
  let passed = { from: START, to: START };

  async function advance(): Promise<Pick<LogPage, "position" | "atEnd">> {
    const checkpoint = await readCheckpoint(db, name);
    const after = checkpoint === passed.from ? passed.to : checkpoint;
    const page = await readWholeAppends(log, after, categories);
    const last = page.events.at(-1);
    if (!last) {
      passed = { from: checkpoint, to: page.position };
      return page;
    }

    return db.transaction().execute(async (tx) => {
      const isOurs = await moveCheckpoint(tx, name, checkpoint, last.position);
      if (!isOurs) return { position: checkpoint, atEnd: false };
      if (checkpoint === START) await emptyTables(tx);
      await projection.apply(tx, page.events);
      return page;
    });
  }

  /** Runs after the log lost events. Tables are kept if their checkpoint is still in the log. */
  async function recover(): Promise<void> {
    passed = { from: START, to: START };
    const checkpoint = await readCheckpoint(db, name);
    if (await isInLog(log, checkpoint)) return;
    await db.transaction().execute(async (tx) => {
      if (await moveCheckpoint(tx, name, checkpoint, START)) await emptyTables(tx);
    });
  }

  async function emptyTables(tx: Transaction<Tables>): Promise<void> {
    if (tables.length === 0) return;
    await sql`truncate ${sql.join(tables.map((table) => sql.table(table)))}`.execute(tx);
  }

  return new Follower(name, log, { advance, recover }, logger);
}

/** Makes every projection start again from the first event, wherever and whenever it runs. */
export async function resetProjections(db: Database): Promise<void> {
  await sql`update store.checkpoints set position = ${START}`.execute(db);
}

/** How far each projection has come, by name. */
export async function readCheckpoints(db: Database): Promise<Map<string, Position>> {
  const { rows } = await sql<{ name: string; position: Position }>`
    select name, position from store.checkpoints`.execute(db);
  return new Map(rows.map(({ name, position }) => [name, position]));
}

async function readCheckpoint<Tables>(db: Database<Tables>, name: string): Promise<Position> {
  const { rows } = await sql<{ position: Position }>`
    select position from store.checkpoints where name = ${name}`.execute(db);
  return rows[0]?.position ?? START;
}

/** False if another replica, or a reset, has moved the checkpoint since it was read. */
async function moveCheckpoint<Tables>(
  tx: Transaction<Tables>,
  name: string,
  from: Position,
  to: Position,
): Promise<boolean> {
  if (from === START) {
    // While a dump is being restored, the table has no primary key yet, so `on conflict (name)`
    // fails. That is wanted: the dump's own row must not be pre-empted.
    await sql`
      insert into store.checkpoints (name, position) values (${name}, ${START})
      on conflict (name) do nothing`.execute(tx);
  }
  const { numAffectedRows } = await sql`
    update store.checkpoints set position = ${to}
    where name = ${name} and position = ${from}`.execute(tx);
  return numAffectedRows === 1n;
}
