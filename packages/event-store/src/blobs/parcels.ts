import { sql } from "kysely";
import type { Database } from "../database/database.ts";

/** Holds a body too large for one bus message while it is on its way, for ten minutes at most. */
export class Parcels {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** `id` is a UUID. Writing a part again replaces it. */
  async writePart(tenant: string, id: string, index: number, bytes: Uint8Array): Promise<void> {
    await sql`
      insert into store.parcel_parts (id, tenant, number, bytes, expires_at)
      values (${id}, ${tenant}, ${index}, ${bytes}, now() + interval '10 minutes')
      on conflict (id, tenant, number)
      do update set bytes = excluded.bytes, expires_at = excluded.expires_at`.execute(this.#db);
  }

  /** Undefined if the part was never written, was discarded or has expired. */
  async readPart(tenant: string, id: string, index: number): Promise<Buffer | undefined> {
    const { rows } = await sql<{ bytes: Buffer }>`
      select bytes from store.parcel_parts
      where id = ${id} and tenant = ${tenant} and number = ${index} and expires_at > now()
    `.execute(this.#db);
    return rows[0]?.bytes;
  }

  async discard(tenant: string, id: string): Promise<void> {
    await sql`delete from store.parcel_parts where id = ${id} and tenant = ${tenant}`.execute(
      this.#db,
    );
  }

  async sweep(): Promise<void> {
    await sql`delete from store.parcel_parts where expires_at <= now()`.execute(this.#db);
  }
}
