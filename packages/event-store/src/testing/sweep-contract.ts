import { sql } from "kysely";
import { expect, test } from "vitest";
import { listBlobs, missingBlobs } from "../blobs/inventory.ts";
import { purgeBlobs } from "../blobs/purge.ts";
import { sweepBlobs } from "../blobs/sweep.ts";
import { resetProjections } from "../projections/project.ts";
import { newEvent, recordingLogger, times, uniqueName } from "./fixtures.ts";
import type { Replicas } from "./replicas.ts";

export function sweepContract(replicas: () => Replicas) {
  const store = () => replicas().store;
  const sweep = () => sweepBlobs(store(), recordingLogger(), new AbortController().signal);
  const contents = (count: number) => times(count, () => Buffer.from(uniqueName()));
  const age = (tenant: string, hours: number) =>
    sql`
      update store.blobs set touched_at = now() - make_interval(hours => ${hours})
      where tenant = ${tenant}`.execute(store().db);
  const missing = async (tenant: string, digests: string[]) => {
    const keys = digests.map((digest) => ({ digest, tenant }));
    return (await missingBlobs(store().db, keys)).map(({ digest }) => digest);
  };

  test("deletes a blob after a day, unless an event of any type in either log names it", async () => {
    const tenant = uniqueName();
    const digests = await store().blobs.put(tenant, contents(4));
    const [nested, asKey, inExecution, unnamed] = digests;
    const data = { later: [{ ref: `name@sha256:${nested}` }], [asKey]: true };
    await store().log.append(`${tenant}/1`, 0, [newEvent(data)]);
    await store().executionLog.append(`${tenant}/1`, 0, [newEvent({ inExecution })]);

    await age(tenant, 23);
    expect(await sweep()).toBe(0);
    await age(tenant, 25);
    await resetProjections(store().db);
    expect(await sweep()).toBe(1);

    expect(await missing(tenant, digests)).toEqual([unnamed]);
    await expect(store().blobs.get(tenant, unnamed)).rejects.toThrow("has no blob");
  });

  test("a purge spares other tenants' blobs, and one that is put again while it looks", async () => {
    const [tenant, other] = [uniqueName(), uniqueName()];
    const { db, blobs } = store();
    const files = contents(2);
    const digests = await blobs.put(tenant, files);
    await blobs.put(other, files);

    await purgeBlobs(db, tenant, async () => {
      await replicas().other.blobs.put(tenant, [files[1]]);
      return digests;
    });

    expect(await missing(tenant, digests)).toEqual([digests[0]]);
    expect(await missing(other, digests)).toEqual([]);
    await expect(blobs.get(tenant, digests[0])).rejects.toMatchObject({ code: "purged" });
    await blobs.put(tenant, files);
    expect(await blobs.get(tenant, digests[0])).toEqual(files[0]);
  });

  test("never takes a blob from a put that races it", async () => {
    const tenant = uniqueName();
    const { blobs } = replicas().other;
    const files = contents(40);
    const digests = await blobs.put(tenant, files);

    for (let round = 0; round < 8; round++) {
      await age(tenant, 25);
      const putOneByOne = async () => {
        for (const file of files.slice(round * 5, round * 5 + 5)) await blobs.put(tenant, [file]);
      };
      await Promise.all([sweep(), putOneByOne()]);

      const kept = await blobs.getMany(tenant, digests.slice(round * 5, round * 5 + 5));
      expect([...kept.values()]).toEqual(files.slice(round * 5, round * 5 + 5));
      await blobs.put(tenant, files);
    }
  });

  test("lists every blob once, in small pages, and tells which have changed", async () => {
    const tenant = uniqueName();
    const large = times(4, (index) => Buffer.alloc(2_500_000, index));
    const digests = await store().blobs.put(tenant, [...large, Buffer.alloc(0)]);
    await sql`
      delete from store.blob_chunks where tenant = ${tenant} and digest = ${digests[0]} and number = 1
    `.execute(store().db);

    const listed = [];
    for (let page = await listBlobs(store().db); page.length > 0; ) {
      expect(page.filter(({ bytes }) => bytes.length === 2_500_000).length).toBeLessThan(3);
      listed.push(...page.filter((blob) => blob.tenant === tenant));
      page = await listBlobs(store().db, page.at(-1));
    }

    expect(listed.map(({ digest }) => digest)).toEqual(digests.toSorted());
    expect(listed.filter(({ isIntact }) => !isIntact).map(({ digest }) => digest)).toEqual([
      digests[0],
    ]);
  });
}
