import { createHash, randomBytes, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { times, uniqueName } from "./fixtures.ts";
import type { Replicas } from "./replicas.ts";

const MiB = 1024 * 1024;
const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

export function blobsContract(replicas: () => Replicas) {
  test("returns blobs whole, at sizes around a row's", async () => {
    const { blobs } = replicas().store;
    const contents = [0, 1, MiB, MiB + 1, 11 * MiB + 5].map((size) => randomBytes(size));

    const digests = await blobs.put("acme", contents);

    expect(digests).toEqual(contents.map(sha256));
    const stored = await blobs.getMany("acme", [...digests, ...digests]);
    expect([...stored.values()].map(sha256)).toEqual(digests);
    expect(await blobs.get("acme", digests[1])).toEqual(contents[1]);
  });

  test("keeps each tenant's blobs to itself", async () => {
    const { blobs } = replicas().store;
    const contents = [randomBytes(9)];
    const [[digest]] = await Promise.all([blobs.put("a", contents), blobs.put("b", contents)]);

    expect(await blobs.get("b", digest)).toEqual(contents[0]);
    await expect(blobs.get("c", digest)).rejects.toThrow(digest);
    await expect(blobs.getMany("a", [digest, "absent"])).rejects.toThrow("absent");
  });

  test("only refreshes the touched time of a blob that exists", async () => {
    const { blobs, pool } = replicas().store;
    const tenant = uniqueName();
    const contents = [randomBytes(9)];
    const state = async () => {
      const { rows } = await pool.query(
        `select touched_at > now() - interval '1 hour' as fresh, chunk.xmin::text as written
         from store.blobs join store.blob_chunks chunk using (digest, tenant) where tenant = $1`,
        [tenant],
      );
      return rows;
    };
    await blobs.put(tenant, contents);
    await pool.query("update store.blobs set touched_at = '2001-01-01' where tenant = $1", [
      tenant,
    ]);
    const [before] = await state();

    await blobs.put(tenant, contents);

    expect(await state()).toEqual([{ fresh: true, written: before.written }]);
  });

  test("takes the same blobs from two replicas in opposite orders", async () => {
    const { store, other } = replicas();
    for (let round = 0; round < 5; round++) {
      const contents = times(300, () => randomBytes(16));

      const [digests] = await Promise.all([
        store.blobs.put("acme", [...contents, ...contents]),
        other.blobs.put("acme", contents.toReversed()),
      ]);

      expect([...(await store.blobs.getMany("acme", digests)).values()]).toEqual(contents);
    }
  });

  test("holds a parcel's parts for its tenant until it is discarded", async () => {
    const { parcels } = replicas().store;
    const id = randomUUID();
    const parts = [randomBytes(100), randomBytes(100)];
    for (const index of [0, 1, 1]) await parcels.writePart("acme", id, index, parts[index]);

    await parcels.discard("other", id);

    expect(await parcels.readPart("acme", id, 1)).toEqual(parts[1]);
    expect(await parcels.readPart("acme", id, 2)).toBeUndefined();
    expect(await parcels.readPart("other", id, 0)).toBeUndefined();
    await parcels.discard("acme", id);
    expect(await parcels.readPart("acme", id, 0)).toBeUndefined();
  });

  test("hides expired parts, and sweeps only those", async () => {
    const { parcels, pool } = replicas().store;
    const id = randomUUID();
    for (const index of [0, 1]) await parcels.writePart("acme", id, index, randomBytes(9));
    await pool.query(
      `update store.parcel_parts set expires_at = expires_at - interval '10 minutes'
       where id = $1 and number = 0`,
      [id],
    );

    expect(await parcels.readPart("acme", id, 0)).toBeUndefined();
    await parcels.sweep();

    const { rows } = await pool.query("select number from store.parcel_parts where id = $1", [id]);
    expect(rows).toEqual([{ number: 1 }]);
  });
}
