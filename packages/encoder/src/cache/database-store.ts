import { batches, type Database, migrate, sql } from "@skillplane/event-store";
import { MODEL_ID, type Vector } from "../model/identity.ts";
import { fromBytes, toBytes } from "../model/vector.ts";
import { digestOf, type VectorStore } from "./store.ts";

const migrations = [
  `
  -- A cache: no backup holds it, and any row may be deleted.
  create table encoder.vectors (
    digest text collate "C",
    tenant text collate "C",
    model text collate "C",
    vector bytea not null,
    primary key (digest, tenant, model)
  );
  -- When a process that runs each model was last seen.
  create table encoder.models (model text collate "C" primary key, seen_at timestamptz not null)`,
];

/** Long enough to roll an upgrade back without encoding everything again. */
const UNUSED = sql`interval '7 days'`;

/** Vectors in the database that all replicas share. */
export class DatabaseVectorStore implements VectorStore {
  readonly #db: Database;
  readonly #model: string;

  private constructor(db: Database, model: string) {
    this.#db = db;
    this.#model = model;
  }

  static async open(db: Database, model = MODEL_ID): Promise<DatabaseVectorStore> {
    await migrate(db, "encoder", migrations);
    return new DatabaseVectorStore(db, model);
  }

  async read(tenant: string, digests: string[]): Promise<Map<string, Vector>> {
    const vectors = new Map<string, Vector>();
    // In batches, since the embedded database serves no other query during one.
    for (const batch of batches(digests)) {
      const { rows } = await sql<{ digest: string; vector: Buffer }>`
        select digest, vector from encoder.vectors
        where digest = any(${batch}) and tenant = ${tenant} and model = ${this.#model}
      `.execute(this.#db);
      for (const row of rows) {
        const vector = fromBytes(row.vector);
        if (vector) vectors.set(row.digest, vector);
        else await this.#deleteDamaged(tenant, row.digest, row.vector);
      }
    }
    return vectors;
  }

  async write(tenant: string, vectors: Map<string, Vector>): Promise<Map<string, Vector>> {
    // In one order everywhere, so that two writers cannot deadlock.
    const rows = [...vectors]
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([digest, vector]) => sql`(${digest}, ${tenant}, ${this.#model}, ${toBytes(vector)})`);
    const inserted = await sql<{ digest: string }>`
      insert into encoder.vectors (digest, tenant, model, vector) values ${sql.join(rows)}
      on conflict do nothing returning digest`.execute(this.#db);

    const won = new Set(inserted.rows.map(({ digest }) => digest));
    const lost = [...vectors.keys()].filter((digest) => !won.has(digest));
    return new Map([...vectors, ...(await this.read(tenant, lost))]);
  }

  /** Deletes every model's vectors, since an earlier model's are kept for a while. */
  async delete(tenant: string, texts: readonly string[]): Promise<void> {
    for (const batch of batches(texts.map(digestOf))) {
      await sql`
        delete from encoder.vectors where digest = any(${batch}) and tenant = ${tenant}
      `.execute(this.#db);
    }
  }

  /** Marks this model as in use, and deletes the vectors of models that have long been unused. */
  async sweep(): Promise<void> {
    await sql`
      insert into encoder.models (model, seen_at) values (${this.#model}, now())
      on conflict (model) do update set seen_at = now()`.execute(this.#db);
    await sql`
      with unused as (delete from encoder.models where seen_at < now() - ${UNUSED} returning model)
      delete from encoder.vectors
      where exists (select from unused) and model in (select model from unused)`.execute(this.#db);
  }

  async #deleteDamaged(tenant: string, digest: string, bytes: Buffer): Promise<void> {
    await sql`
      delete from encoder.vectors
      where digest = ${digest} and tenant = ${tenant} and model = ${this.#model}
        and vector = ${bytes}`.execute(this.#db);
  }
}
