import { defaultsAfter, defaultsStream, type SessionEvent } from "@skillplane/contracts";
import { type SqlBool, sql } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";
import { withoutWords } from "./records.ts";
import type { SessionDatabase } from "./tables.ts";

/** Few, since the embedded database serves nobody else during a statement. */
const ERASED_TOGETHER = 100;
/** Must equal the partial index's condition in migrations.ts, or PostgreSQL will not use it. */
const HAS_MESSAGE = sql<SqlBool>`record::text like '%"message":%'`;

/** Takes the user's words out of the records of tenants that have turned `keepMessages` off. */
export class KeptMessages {
  readonly #platform: Platform;
  readonly #db: SessionDatabase;

  constructor(platform: Platform) {
    this.#platform = platform;
    this.#db = platform.store.db.withTables();
  }

  async eraseIfUnwanted(tenant: string): Promise<void> {
    while (!(await this.#areWanted(tenant))) {
      const rows = await this.#db
        .selectFrom("selection.records")
        .select(["id", "record"])
        .where("tenant", "=", tenant)
        .where(HAS_MESSAGE)
        .orderBy("number")
        .limit(ERASED_TOGETHER)
        .execute();
      if (rows.length === 0) return;

      const ids = rows.map(({ id }) => id);
      const erased = rows.map(({ record }) => JSON.stringify(withoutWords(record)));
      await sql`
        update selection.records set record = erased.record::json
        from unnest(${ids}::uuid[], ${erased}::text[]) as erased (id, record)
        where records.id = erased.id`.execute(this.#db);
    }
  }

  /** Call it after storing a message, in case `keepMessages` was turned off during that turn. */
  recheck(tenant: string): void {
    this.eraseIfUnwanted(tenant).catch((err: unknown) =>
      this.#platform.logger.warn({ err }, "could not erase kept messages"),
    );
  }

  /** Finishes any erasure that a crash or an outage cut short. */
  async sweep(): Promise<void> {
    const query = this.#db.selectFrom("selection.records").select("tenant").distinct();
    for (const { tenant } of await query.where(HAS_MESSAGE).execute()) {
      await this.eraseIfUnwanted(tenant);
    }
  }

  /** Asks the log, since this replica's own view may be behind. */
  async #areWanted(tenant: string): Promise<boolean> {
    const history = await this.#platform.events.read<SessionEvent>(defaultsStream(tenant));
    return defaultsAfter(history).keepMessages;
  }
}
