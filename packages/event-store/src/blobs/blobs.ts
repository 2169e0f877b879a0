import { hash } from "node:crypto";
import { Problem } from "@skillplane/contracts";
import { sql } from "kysely";
import { batched } from "../batching/batched.ts";
import { batches } from "../batching/batches.ts";
import type { Database } from "../database/database.ts";

const MiB = 1024 * 1024;
const CHUNK_BYTES = MiB;
const STATEMENT_BYTES = 4 * MiB;
const COMMIT_BYTES = 16 * MiB;

export interface BlobKey {
  digest: string;
  tenant: string;
}

export class MissingBlobs extends Error {
  readonly digests: readonly string[];

  constructor(tenant: string, digests: readonly string[]) {
    super(`The tenant ${tenant} has no blob ${digests[0]}.`);
    this.digests = digests;
  }
}

/**
 * Thrown to a service that asks for purged files before it has read the purge's event. Unlike
 * `MissingBlobs` it is not a bug, so it is a `Problem` that reaches the caller.
 */
export class PurgedBlobs extends Problem {
  readonly digests: readonly string[];

  constructor(digests: readonly string[]) {
    super("purged", "The version was purged, and its files are gone. Use another version.");
    this.digests = digests;
  }
}

interface Blob extends BlobKey {
  bytes: Uint8Array;
}

interface Chunk extends Blob {
  number: number;
}

type BlobDatabase = Database<{ "store.blob_chunks": Chunk }>;

/** Immutable file contents, by tenant and SHA-256. */
export class Blobs {
  readonly #db: BlobDatabase;
  readonly #write = batched((blobs: Blob[]) => writeTogether(this.#db, blobs), {
    weight: { max: COMMIT_BYTES, weigh: sizeOf },
  });

  constructor(db: Database) {
    this.#db = db.withTables();
  }

  /** Returns the contents' digests in hex, in order, once all are stored durably. */
  async put(tenant: string, contents: Uint8Array[]): Promise<string[]> {
    const blobs = contents.map((bytes) => ({ digest: hash("sha256", bytes), tenant, bytes }));
    return Promise.all(blobs.map(this.#write));
  }

  async get(tenant: string, digest: string): Promise<Buffer> {
    return (await this.getMany(tenant, [digest])).get(digest) as Buffer;
  }

  /** Gives each entry the bytes that its digest names. */
  async withBytes<Entry extends { digest: string }>(
    tenant: string,
    entries: readonly Entry[],
  ): Promise<(Entry & { bytes: Buffer })[]> {
    const digests = entries.map(({ digest }) => digest);
    const blobs = await this.getMany(tenant, digests);
    return entries.map((entry) => ({ ...entry, bytes: blobs.get(entry.digest) as Buffer }));
  }

  /** Throws `MissingBlobs` or `PurgedBlobs` if the tenant lacks any, as `get` and `withBytes` do. */
  async getMany(tenant: string, digests: readonly string[]): Promise<Map<string, Buffer>> {
    const blobs = await this.findMany(tenant, digests);
    const missing = digests.filter((digest) => !blobs.has(digest));
    if (missing.length > 0) throw await whyMissing(this.#db, tenant, missing);
    return blobs;
  }

  /** Leaves out those that the tenant lacks. */
  async findMany(tenant: string, digests: readonly string[]): Promise<Map<string, Buffer>> {
    const chunks = new Map<string, Buffer[]>(digests.map((digest) => [digest, []]));
    for (const wanted of batches(chunks.keys(), { maxItems: 1000 })) {
      const { rows } = await sql<{ digest: string; bytes: Buffer }>`
        select digest, bytes from store.blob_chunks
        where digest = any(${wanted}) and tenant = ${tenant}
        order by digest, number`.execute(this.#db);
      for (const { digest, bytes } of rows) chunks.get(digest)?.push(bytes);
    }
    const blobs = new Map<string, Buffer>();
    for (const [digest, parts] of chunks) {
      if (parts.length > 0) blobs.set(digest, Buffer.concat(parts));
    }
    return blobs;
  }
}

async function writeTogether(db: BlobDatabase, blobs: Blob[]): Promise<string[]> {
  const distinct = [...new Map(blobs.map((blob) => [keyOf(blob), blob])).values()];

  await db.transaction().execute(async (tx) => {
    const created = await createOrTouch(tx, distinct);
    const chunks = distinct.filter((blob) => created.has(keyOf(blob))).flatMap(toChunks);
    const weight = { max: STATEMENT_BYTES, weigh: sizeOf };
    for (const rows of batches<Chunk>(chunks, { weight })) {
      await tx.insertInto("store.blob_chunks").values(rows).execute();
    }
  });
  return blobs.map((blob) => blob.digest);
}

/** Returns the keys of the blobs that did not exist before. */
async function createOrTouch(tx: BlobDatabase, blobs: BlobKey[]): Promise<Set<string>> {
  const digests = blobs.map((blob) => blob.digest);
  const tenants = blobs.map((blob) => blob.tenant);
  // Sorted, so that replicas lock shared rows in one order. Only an updated row has an xmax.
  const { rows } = await sql<BlobKey & { created: boolean }>`
    insert into store.blobs (digest, tenant)
    select * from unnest(${digests}::text[], ${tenants}::text[]) order by 1, 2
    on conflict (digest, tenant) do update set touched_at = now()
    returning digest, tenant, xmax = 0 as created`.execute(tx);
  return new Set(rows.filter((row) => row.created).map(keyOf));
}

async function whyMissing(db: BlobDatabase, tenant: string, digests: string[]): Promise<Error> {
  const { rows } = await sql`
    select 1 from store.purged_blobs
    where digest = any(${digests}) and tenant = ${tenant} limit 1`.execute(db);
  return rows.length > 0 ? new PurgedBlobs(digests) : new MissingBlobs(tenant, digests);
}

/** An empty blob gets one empty chunk, so that it can be told from a missing blob. */
function toChunks({ digest, tenant, bytes }: Blob): Chunk[] {
  const count = Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES));
  return Array.from({ length: count }, (_, number) => ({
    digest,
    tenant,
    number,
    bytes: bytes.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES),
  }));
}

export function keyOf({ digest, tenant }: BlobKey): string {
  return `${digest}/${tenant}`;
}

function sizeOf({ bytes }: Blob): number {
  return bytes.length;
}
