import { sql, type Transaction } from "kysely";
import type { Database, NoTables } from "../database/database.ts";
import {
  type EventLog,
  type LogPage,
  type Position,
  START,
  type StoredEvent,
} from "../log/event-log.ts";
import type { StoreLogger } from "../logger.ts";
import { type Follower, LogFollower } from "./follower.ts";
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
  /** No event of these categories lies between the two, so a later read need not look there. */
  let passed = { from: START, to: START };

  async function advance(): Promise<Pick<LogPage, "position" | "atEnd">> {
    const checkpoint = await readCheckpoint(db, name);
    const after = checkpoint === passed.from ? passed.to : checkpoint;
    const page = await readWholeAppends(log, after, categories);
    if (page.events.length === 0) {
      passed = { from: checkpoint, to: page.position };
      return page;
    }

    return db.transaction().execute(async (tx) => {
      const isOurs = await moveCheckpoint(tx, name, checkpoint, page.position);
      if (!isOurs) return { position: checkpoint, atEnd: false };
      if (checkpoint === START && tables.length > 0) {
        await sql`truncate ${sql.join(tables.map((table) => sql.table(table)))}`.execute(tx);
      }
      await projection.apply(tx, page.events);
      return page;
    });
  }

  return new LogFollower(name, log, advance, logger);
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
  if (rows[0]) return rows[0].position;

  await sql`
    insert into store.checkpoints (name, position) values (${name}, ${START})
    on conflict do nothing`.execute(db);
  return START;
}

/** False if another replica, or a reset, has moved the checkpoint since it was read. */
async function moveCheckpoint<Tables>(
  tx: Transaction<Tables>,
  name: string,
  from: Position,
  to: Position,
): Promise<boolean> {
  const { numAffectedRows } = await sql`
    update store.checkpoints set position = ${to}
    where name = ${name} and position = ${from}`.execute(tx);
  return numAffectedRows === 1n;
}
