import { isDeepStrictEqual } from "node:util";
import { type SelectionRecord, subjects } from "@skillplane/contracts";
import { batched, type Insertable, NOW, type Selectable, sql } from "@skillplane/event-store";
import type { Page, Platform } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import { findSessions, type SessionSearch } from "./finding.ts";
import type { KeptMessages } from "./kept-messages.ts";
import { outcomeOf } from "./miss-rules.ts";
import { describeSession, newSession, type Session } from "./session.ts";
import type { SessionDatabase, SessionTables } from "./tables.ts";

type SessionRow = SessionTables["selection.sessions"];

interface SessionKey {
  tenant: string;
  id: string;
}

interface TurnWrite {
  tenant: string;
  session: Session;
  record: SelectionRecord;
}

/** Sessions in the shared database. Turns that come at once are read and committed together. */
export class Sessions {
  readonly #platform: Platform;
  readonly #live: LiveIndex;
  readonly #keptMessages: KeptMessages;
  readonly #db: SessionDatabase;
  readonly #read = batched((keys: SessionKey[]) => this.#readAll(keys));
  readonly #write = batched((turns: TurnWrite[]) => this.#writeAll(turns), { maxItems: 100 });

  constructor(platform: Platform, live: LiveIndex, keptMessages: KeptMessages) {
    this.#platform = platform;
    this.#live = live;
    this.#keptMessages = keptMessages;
    this.#db = platform.store.db.withTables();
  }

  read(tenant: string, id: string): Promise<Session> {
    return this.#read({ tenant, id });
  }

  async list(tenant: string, request: SessionSearch): Promise<Page<Session>> {
    const { items, nextCursor } = await findSessions(this.#db, tenant, request);
    return { items: items.map(fromRow), nextCursor };
  }

  /** Leaves the settings alone, so a toggle made during the turn is not lost. */
  async recordTurn(
    tenant: string,
    before: Session,
    session: Session,
    record: SelectionRecord,
  ): Promise<void> {
    await this.#write({ tenant, session, record });
    if (!isDeepStrictEqual(describeSession(before), describeSession(session))) {
      this.#announce(tenant, session.id);
    }
  }

  async update(
    tenant: string,
    id: string,
    change: (session: Session) => Session,
  ): Promise<Session> {
    const updated = await this.#db.transaction().execute(async (tx) => {
      // An upsert, so that the row exists and is locked whether or not it did before.
      const row = await tx
        .insertInto("selection.sessions")
        .values(toRow(tenant, newSession(id, this.#live.defaultsOf(tenant))))
        .onConflict((conflict) =>
          conflict.columns(["tenant", "id"]).doUpdateSet({ updated_at: NOW }),
        )
        .returningAll()
        .executeTakeFirstOrThrow();
      const session = change(fromRow(row));
      await tx
        .updateTable("selection.sessions")
        .set({ settings: JSON.stringify(session.settings), turn: JSON.stringify(session.turn) })
        .where("tenant", "=", tenant)
        .where("id", "=", id)
        .execute();
      return session;
    });
    this.#announce(tenant, id);
    return updated;
  }

  /** Returns the number of selection records that were deleted with it. */
  async delete(tenant: string, id: string): Promise<number> {
    const { numDeletedRows } = await this.#db
      .with("deleted", (db) =>
        db.deleteFrom("selection.sessions").where("tenant", "=", tenant).where("id", "=", id),
      )
      .deleteFrom("selection.records")
      .where("tenant", "=", tenant)
      .where("session", "=", id)
      .executeTakeFirstOrThrow();
    this.#announce(tenant, id);
    return Number(numDeletedRows);
  }

  #announce(tenant: string, id: string): void {
    const message = { headers: {}, body: Buffer.from(id) };
    this.#platform.bus.publish(subjects.sessionChanged(tenant), message);
  }

  async #readAll(keys: SessionKey[]): Promise<Session[]> {
    const tenants = keys.map(({ tenant }) => tenant);
    const ids = keys.map(({ id }) => id);
    const { rows } = await sql<Selectable<SessionRow>>`
      select * from selection.sessions
      where (tenant, id) in (select * from unnest(${tenants}::text[], ${ids}::text[]))
    `.execute(this.#db);
    const found = new Map(rows.map((row) => [keyOf(row), fromRow(row)]));
    return keys.map(
      (key) => found.get(keyOf(key)) ?? newSession(key.id, this.#live.defaultsOf(key.tenant)),
    );
  }

  async #writeAll(turns: TurnWrite[]): Promise<undefined[]> {
    const rows = turns.map(({ tenant, session }) => toRow(tenant, session));
    // The last turn of each session, in order of key so that replicas lock rows in one order.
    const latest = new Map(rows.map((row) => [keyOf(row), row]));
    const sessions = [...latest.keys()].sort().flatMap((key) => latest.get(key) ?? []);
    const records = turns.map(({ tenant, record }) => ({
      id: record.id,
      tenant,
      session: record.session,
      record: JSON.stringify(record),
      outcome: outcomeOf(record),
    }));

    await this.#db
      .with("saved", (db) =>
        db
          .insertInto("selection.sessions")
          .values(sessions)
          .onConflict((conflict) =>
            conflict.columns(["tenant", "id"]).doUpdateSet({
              turn: sql`excluded.turn`,
              recent_turns: sql`excluded.recent_turns`,
              updated_at: sql`excluded.updated_at`,
            }),
          ),
      )
      .insertInto("selection.records")
      .values(records)
      .execute();

    const withMessages = turns.filter(({ record }) => record.message !== undefined);
    for (const tenant of new Set(withMessages.map(({ tenant }) => tenant))) {
      this.#keptMessages.recheck(tenant);
    }
    return turns.map(() => undefined);
  }
}

function keyOf({ tenant, id }: SessionKey): string {
  return `${tenant}/${id}`;
}

function toRow(
  tenant: string,
  { id, settings, turn, recentTurns }: Session,
): Insertable<SessionRow> {
  return {
    tenant,
    id,
    settings: JSON.stringify(settings),
    turn: JSON.stringify(turn),
    recent_turns: JSON.stringify(recentTurns),
  };
}

function fromRow(row: Selectable<SessionRow>): Session {
  const { id, settings, turn, recent_turns, updated_at } = row;
  return { id, settings, turn, recentTurns: recent_turns, updatedAt: updated_at };
}
