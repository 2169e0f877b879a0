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
import { type Follower, LogFollower, PAGE_EVENTS } from "./follower.ts";

export interface Projection<Tables = NoTables> {
  /** Names the checkpoint, which every replica shares. */
  name: string;
  /** Only streams of these categories. All streams when absent. */
  categories?: readonly string[];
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
  const { name, categories } = projection;

  async function advance(): Promise<Pick<LogPage, "position" | "atEnd">> {
    const after = await readCheckpoint(db, name);
    const page = await log.read({ after, categories, limit: PAGE_EVENTS });
    // Passing other categories again costs a reader nothing, so it is not worth a commit.
    if (page.events.length === 0) return page;

    return db.transaction().execute(async (tx) => {
      const isOurs = await moveCheckpoint(tx, name, after, page.position);
      if (!isOurs) return { position: after, atEnd: false };
      await projection.apply(tx, page.events);
      return page;
    });
  }

  return new LogFollower(name, log, advance, logger);
}

/**
 * Makes a projection start again from the first event, also while it runs. `clear` empties its
 * tables in the same transaction.
 */
export async function resetProjection<Tables>(
  db: Database<Tables>,
  name: string,
  clear: (tx: Transaction<Tables>) => Promise<unknown>,
): Promise<void> {
  await db.transaction().execute(async (tx) => {
    // First, since it waits for a page that is being applied and holds off the next.
    await sql`
      insert into store.checkpoints (name, position) values (${name}, ${START})
      on conflict (name) do update set position = excluded.position`.execute(tx);
    await clear(tx);
  });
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
