import { readdirSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore, type Store, sql } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import { startPostgres } from "@skillplane/test-servers";
import { beforeAll, describe, expect, test } from "vitest";
import { countingEncoder, scratchFolder } from "../testing/fakes.ts";
import { DatabaseVectorStore } from "./database-store.ts";
import { FolderVectorStore } from "./folder-store.ts";
import type { VectorStore } from "./store.ts";
import { VectorCache } from "./vector-cache.ts";

const texts = (length: number) => Array.from({ length }, (_, index) => `text ${index}`);

type Open = (model?: string) => VectorStore | Promise<VectorStore>;

/** `newPlace` gives an empty place to keep vectors, as a function that opens it. */
function storeContract(newPlace: () => Open | Promise<Open>) {
  async function process(open: Open, { model = undefined, firstAxis = 0 } = {}) {
    const encoder = countingEncoder(firstAxis);
    return { encoder, cache: new VectorCache(encoder, await open(model)) };
  }

  test("a restart encodes only what is new", async () => {
    const open = await newPlace();
    const before = await (await process(open)).cache.get("acme", texts(40));
    const { cache, encoder } = await process(open);

    const after = await cache.get("acme", [...texts(40), "new", "new"]);

    expect(encoder.encoded).toEqual(["new"]);
    expect(after.delete("new")).toBe(true);
    expect(after).toEqual(before);
  });

  test("callers that want the same texts at once share the work", async () => {
    const { cache, encoder } = await process(await newPlace());

    const [all, , again] = await Promise.all([40, 25, 40].map((n) => cache.get("acme", texts(n))));

    expect(encoder.encoded.toSorted()).toEqual(texts(40).sort());
    expect(again).toEqual(all);
    expect(cache.pending).toBe(0);
  });

  test("tenants and models share nothing, and `stored` never encodes", async () => {
    const open = await newPlace();
    const { cache, encoder } = await process(open);
    const otherModel = await process(open, { model: "other" });
    await cache.get("acme", ["a"]);

    expect([...(await cache.stored("acme", ["a", "b"])).keys()]).toEqual(["a"]);
    expect((await cache.stored("globex", ["a"])).size).toBe(0);
    expect((await otherModel.cache.stored("acme", ["a"])).size).toBe(0);
    expect(encoder.encoded).toEqual(["a"]);
  });

  test("replicas that compute different vectors end with the same ones", async () => {
    const open = await newPlace();
    const [one, other] = [await process(open), await process(open, { firstAxis: 200 })];

    const got = await Promise.all([one, other].map(({ cache }) => cache.get("acme", texts(100))));

    expect(got[0].size).toBe(100);
    expect(got[1]).toEqual(got[0]);
  });

  test("what was encoded before the encoder failed is stored", async () => {
    const open = await newPlace();
    const { cache, encoder } = await process(open);
    encoder.allowance = 20;

    await expect(cache.get("acme", texts(50))).rejects.toThrow("no encoder");

    expect((await (await process(open)).cache.stored("acme", texts(50))).size).toBe(20);
    encoder.allowance = 30;
    expect((await cache.get("acme", texts(50))).size).toBe(50);
  });
}

async function embedded() {
  const dataDir = await createDataDir();
  const store = await openStore({ dataDir }, console);
  return { store, close: () => store.close().then(() => rmSync(dataDir, { recursive: true })) };
}

async function postgres() {
  const server = await startPostgres();
  const store = await openStore({ databaseUrl: server.url }, console);
  return { store, close: () => store.close().then(server.stop) };
}

describe.each([
  ["the embedded database", embedded],
  ["PostgreSQL", postgres],
])("in %s", (_name, start) => {
  let store: Store;
  beforeAll(async () => {
    const started = await start();
    store = started.store;
    return started.close;
  });
  async function newPlace() {
    await sql`drop schema if exists encoder cascade`.execute(store.db);
    return (model?: string) => DatabaseVectorStore.open(store.db, model);
  }

  storeContract(newPlace);

  test("a damaged row is encoded again", async () => {
    const cache = new VectorCache(countingEncoder(), await (await newPlace())());
    await cache.get("acme", ["a"]);
    await sql`update encoder.vectors set vector = 'short'`.execute(store.db);

    const mended = await cache.get("acme", ["a"]);

    expect(mended.size).toBe(1);
    expect(await cache.stored("acme", ["a"])).toEqual(mended);
  });

  test("a model's vectors go once no process has run it for a week", async () => {
    const open = await newPlace();
    const [old, current] = [await open("old"), await open("current")];
    const caches = [old, current].map((vectors) => new VectorCache(countingEncoder(), vectors));
    const sizes = () => Promise.all(caches.map(async (c) => (await c.stored("acme", ["a"])).size));
    for (const cache of caches) await cache.get("acme", ["a"]);
    await old.sweep();
    await current.sweep();
    expect(await sizes()).toEqual([1, 1]);

    await sql`update encoder.models set seen_at = now() - interval '8 days'`.execute(store.db);
    await current.sweep();

    expect(await sizes()).toEqual([0, 1]);
  });
});

describe("in a folder", () => {
  storeContract(() => {
    const folder = scratchFolder();
    return (model) => new FolderVectorStore(folder, model);
  });

  test("a file that a kill cut short is encoded again", async () => {
    const [folder, encoder] = [scratchFolder(), countingEncoder()];
    const get = () => new VectorCache(encoder, new FolderVectorStore(folder)).get("acme", ["a"]);
    await get();
    const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
    truncateSync(
      paths.find((path) => statSync(path).size === 1536),
      100,
    );

    expect(await get()).toEqual(await get());
    expect(encoder.encoded).toEqual(["a", "a"]);
  });

  test("where nothing can be written, a command still encodes each text once", async () => {
    const notAFolder = join(scratchFolder(), "file");
    writeFileSync(notAFolder, "");
    const encoder = countingEncoder();
    const cache = new VectorCache(encoder, new FolderVectorStore(notAFolder));

    expect(await cache.get("acme", ["a"])).toEqual(await cache.get("acme", ["a"]));
    expect(encoder.encoded).toEqual(["a"]);
  });

  test("the vectors of a model that has long been unused are deleted", async () => {
    const folder = scratchFolder();
    const use = (model: string) =>
      new VectorCache(countingEncoder(), new FolderVectorStore(folder, model)).get("acme", ["a"]);
    await use("old");
    await use("recent");
    utimesSync(join(folder, "vectors/old/last-written"), 1000, 1000);

    await use("current");

    expect(readdirSync(join(folder, "vectors")).sort()).toEqual(["current", "recent"]);
  });
});

test("what was encoded while the store was down is stored later, not encoded again", async () => {
  const [store, encoder] = [new FolderVectorStore(scratchFolder()), countingEncoder()];
  let isDown = true;
  const cache = new VectorCache(encoder, {
    read: (tenant, digests) => store.read(tenant, digests),
    write: (tenant, vectors) =>
      isDown ? Promise.reject(new Error("down")) : store.write(tenant, vectors),
  });
  await expect(cache.get("acme", texts(40))).rejects.toThrow("down");

  isDown = false;
  await cache.get("acme", texts(40));

  expect(encoder.encoded).toHaveLength(40);
  expect((await cache.stored("acme", texts(40))).size).toBe(40);
});
