import { hash } from "node:crypto";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import { type BlobKey, keyOf } from "./blobs.ts";

const PAGE_BLOBS = 500;
const PAGE_BYTES = 4 * 1024 * 1024;

export interface ListedBlob extends BlobKey {
  bytes: Buffer;
  /** Whether the bytes still have their digest. */
  isIntact: boolean;
}

/** The next few blobs of all tenants, with their contents. None after the last. */
export async function listBlobs(db: Database, after?: BlobKey): Promise<ListedBlob[]> {
  // One statement, so that a sweep cannot come between a blob and its chunks.
  const { rows } = await sql<BlobKey & { bytes: Buffer | null }>`
    select digest, tenant, bytes
    from (
      select digest, tenant, sum(size) over (order by digest, tenant) - size as bytes_before
      from (
        select digest, tenant from store.blobs
        where (digest, tenant) > (${after?.digest ?? ""}, ${after?.tenant ?? ""})
        order by digest, tenant limit ${PAGE_BLOBS}
      ) blob, lateral (
        select coalesce(sum(octet_length(bytes)), 0) as size from store.blob_chunks chunk
        where (chunk.digest, chunk.tenant) = (blob.digest, blob.tenant)
      ) chunks
    ) sized left join store.blob_chunks using (digest, tenant)
    where bytes_before < ${PAGE_BYTES} order by digest, tenant, number`.execute(db);

  const blobs = new Map<string, BlobKey & { chunks: Buffer[] }>();
  for (const { bytes, ...key } of rows) {
    const blob = blobs.get(keyOf(key)) ?? { ...key, chunks: [] };
    if (bytes) blob.chunks.push(bytes);
    blobs.set(keyOf(key), blob);
  }
  return [...blobs.values()].map(({ digest, tenant, chunks }) => {
    const bytes = Buffer.concat(chunks);
    return {
      digest,
      tenant,
      bytes,
      isIntact: chunks.length > 0 && hash("sha256", bytes) === digest,
    };
  });
}

export async function missingBlobs(db: Database, wanted: readonly BlobKey[]): Promise<BlobKey[]> {
  const digests = wanted.map(({ digest }) => digest);
  const tenants = wanted.map(({ tenant }) => tenant);
  const { rows } = await sql<BlobKey>`
    select distinct digest, tenant
    from unnest(${digests}::text[], ${tenants}::text[]) as wanted (digest, tenant)
    where not exists (
      select from store.blobs where digest = wanted.digest and tenant = wanted.tenant
    )`.execute(db);
  return rows;
}
