import { sql } from "kysely";
import type { Database } from "../database/database.ts";

/** Holds a body too large for one bus message while it is on its way, for ten minutes at most. */
export interface Parcels {
  /** `id` is a UUID. Writing a part again replaces it. */
  writePart(tenant: string, id: string, index: number, bytes: Uint8Array): Promise<void>;
  /** Undefined if the part was never written, was discarded or has expired. */
  readPart(tenant: string, id: string, index: number): Promise<Buffer | undefined>;
  discard(tenant: string, id: string): Promise<void>;
}

export function createParcels(db: Database): Parcels {
  return {
    async writePart(tenant: string, id: string, index: number, bytes: Uint8Array): Promise<void> {
      await sql`
        insert into store.parcel_parts (id, tenant, number, bytes, expires_at)
        values (${id}, ${tenant}, ${index}, ${bytes}, now() + interval '10 minutes')
        on conflict (id, tenant, number)
        do update set bytes = excluded.bytes, expires_at = excluded.expires_at`.execute(db);
    },

    async readPart(tenant: string, id: string, index: number): Promise<Buffer | undefined> {
      const { rows } = await sql<{ bytes: Buffer }>`
        select bytes from store.parcel_parts
        where id = ${id} and tenant = ${tenant} and number = ${index} and expires_at > now()
      `.execute(db);
      return rows[0]?.bytes;
    },

    async discard(tenant: string, id: string): Promise<void> {
      await sql`delete from store.parcel_parts where id = ${id} and tenant = ${tenant}`.execute(db);
    },
  };
}

export async function sweepParcels(db: Database): Promise<void> {
  await sql`delete from store.parcel_parts where expires_at <= now()`.execute(db);
}
