import { batched, type Database, daysAgo, type RawBuilder, sql } from "@skillplane/event-store";
import { encodeJson, type Platform } from "@skillplane/service-kit";

const SWEEP_MS = 60_000;
const SWEEP_ROWS = 5000;
const COMMIT_BYTES = 4 * 1024 * 1024;

interface Owner {
  tenant: string;
  executionId: string;
}

interface Payload extends Owner {
  id: string;
  json: Uint8Array;
}

/** End users' text, kept out of the log in rows that expire and can be erased. */
export class Payloads {
  readonly #db: Database;
  readonly #cutoff: RawBuilder<Date>;
  readonly #insert = batched((payloads: Payload[]) => this.#insertTogether(payloads), {
    weight: { max: COMMIT_BYTES, weigh: ({ json }) => json.length },
  });

  constructor({ store, config, lifecycle }: Platform) {
    this.#db = store.db;
    this.#cutoff = daysAgo(config.SKILLPLANE_PAYLOAD_DAYS);
    lifecycle.every(SWEEP_MS, "delete expired payloads", () => this.#deleteExpired());
  }

  /** Call it before appending the event that names `id`. Returns the database's time. */
  async put({ tenant, executionId }: Owner, id: string, value: object): Promise<Date> {
    return this.#insert({ tenant, executionId, id, json: await encodeJson(tenant, value) });
  }

  async get<Value>({ tenant, executionId }: Owner, id: string): Promise<Value | undefined> {
    const { rows } = await sql<{ json: string }>`
      select json from registry.payloads
      where execution_id = ${executionId} and tenant = ${tenant} and id = ${id}
        and stored_at > ${this.#cutoff}`.execute(this.#db);
    return rows[0] && JSON.parse(rows[0].json);
  }

  async erase({ tenant, executionId }: Owner): Promise<void> {
    await sql`
      delete from registry.payloads where execution_id = ${executionId} and tenant = ${tenant}
    `.execute(this.#db);
  }

  async #insertTogether(payloads: Payload[]): Promise<Date[]> {
    // As bytes, which go to the database as they are: text would be encoded on the event loop.
    const rows = payloads.map(
      ({ executionId, tenant, id, json }) =>
        sql`(${executionId}, ${tenant}, ${id}, convert_from(${json}, 'UTF8'))`,
    );
    const inserted = await sql<{ stored_at: Date }>`
      insert into registry.payloads (execution_id, tenant, id, json)
      values ${sql.join(rows)} returning stored_at`.execute(this.#db);
    return inserted.rows.map((row) => row.stored_at);
  }

  /** A few at a time, since the embedded database serves nobody else during a statement. */
  async #deleteExpired(): Promise<void> {
    for (;;) {
      const { numAffectedRows = 0n } = await sql`
        delete from registry.payloads where ctid = any(array(
          select ctid from registry.payloads where stored_at <= ${this.#cutoff} limit ${SWEEP_ROWS}
        ))`.execute(this.#db);
      if (numAffectedRows < SWEEP_ROWS) return;
    }
  }
}
