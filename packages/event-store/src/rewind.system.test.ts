import {
  dumpDatabase,
  serversAreInstalled,
  startFakeEventStore,
  startPrimary,
} from "@skillplane/test-servers";
import { sql } from "kysely";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { migrate } from "./database/migrate.ts";
import { LogRewound, splitPosition } from "./log/position.ts";
import { follow } from "./projections/follow.ts";
import { project } from "./projections/project.ts";
import { openStore, type Store } from "./store.ts";
import { newEvent, readAll, recordingLogger, times, uniqueName } from "./testing/fixtures.ts";

let postgres: Awaited<ReturnType<typeof startPrimary>>;
let store: Store;
/** Resolves to a function that puts the log back to what it is now. */
let backUp: () => Promise<() => unknown>;

async function onPostgres() {
  const databaseUrl = await postgres.createDatabase();
  store = await openStore({ databaseUrl }, recordingLogger());
  backUp = async () => {
    const dump = await dumpDatabase(databaseUrl);
    onTestFinished(dump.remove);
    return () => dump.restore(databaseUrl);
  };
  return store.close;
}

async function onEventStore() {
  const server = await startFakeEventStore();
  const options = { databaseUrl: await postgres.createDatabase(), eventStoreUrl: server.url };
  store = await openStore(options, recordingLogger());
  backUp = async () => server.backUp();
  return () => store.close().then(server.stop);
}

const write = (category: string, count: number) =>
  store.log.append(`${category}/${uniqueName()}`, 0, times(count, newEvent));

/** A projection whose table has no key, where a repeat would show. */
async function newProjection() {
  const name = uniqueName();
  const table = `${name}.seen`;
  await migrate(store.db, name, [`create table ${table} (number serial, id text)`]);
  const apply = async (tx, events) => {
    const rows = events.map(({ id }) => ({ id }));
    await tx.insertInto(table).values(rows).execute();
  };
  const projection = { name, categories: [name], tables: [table], apply };
  return {
    name,
    /** Reads to the end only when it is told to, since a poll would get in the way of a restore. */
    start() {
      vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
      const follower = project(store.db, store.log, projection, recordingLogger());
      onTestFinished(() => follower.stop().then(() => void vi.useRealTimers()));
      return follower;
    },
    rows: () => store.db.selectFrom(table).select("id").orderBy("number").execute(),
    events: async () => (await readAll(store.log, [name])).map(({ id }) => ({ id })),
  };
}

describe.skipIf(!serversAreInstalled())("a log that goes back", () => {
  beforeAll(async () => {
    postgres = await startPrimary();
    return postgres.stop;
  });

  describe.each([
    ["PostgreSQL", onPostgres],
    ["EventStoreDB", onEventStore],
  ])("in %s", (_name, open) => {
    beforeAll(open);

    test("refuses a lost position, before and after other events take its place", async () => {
      const [kept] = await write("note", 1);
      const restore = await backUp();
      const lost = (await write("note", 2)).at(-1);
      await restore();
      const readOn = (after: string) => store.log.read({ after, limit: 9 });

      await expect(readOn(lost.position)).rejects.toThrow(LogRewound);
      const later = await write("note", 2);
      expect(splitPosition(later[1].position).offset).toBe(splitPosition(lost.position).offset);
      await expect(readOn(lost.position)).rejects.toThrow(LogRewound);
      later.push(...(await write("note", 2)));
      await expect(readOn(lost.position)).rejects.toThrow(LogRewound);

      expect((await readOn(kept.position)).events).toEqual(later);
    });

    test("reads on from a position of 0.1.0, which names no event", async () => {
      const [first, second] = await write("note", 2);

      const page = await store.log.read({ after: splitPosition(first.position).offset, limit: 9 });

      expect(page).toEqual({ events: [second], position: second.position, atEnd: true });
    });

    test("refuses an append that was decided on lost events", async () => {
      const restore = await backUp();
      const [{ stream, position }] = await write("note", 1);
      await restore();
      await store.log.append(stream, 0, [newEvent("other")]);

      const append = store.log.append(stream, 1, [newEvent()], { position });

      await expect(append).rejects.toMatchObject({ code: "unavailable" });
      expect(await store.log.readStream(stream)).toHaveLength(1);
    });

    test("stops a follower in memory, which says so", async () => {
      const category = uniqueName();
      const restore = await backUp();
      const lost = await write(category, 1);
      const seen = [];
      const onRewind = vi.fn();
      const apply = (events) => void seen.push(...events);
      const options = { categories: [category], apply, onRewind, logger: recordingLogger() };
      const follower = follow(store.log, options);
      onTestFinished(() => follower.stop());
      await follower.catchUp();

      await restore();
      await write(category, 3);

      await expect(follower.catchUp()).rejects.toThrow(LogRewound);
      expect(onRewind).toHaveBeenCalled();
      expect(follower.isRewound).toBe(true);
      expect(seen).toEqual(lost);
    });

    test.each([
      ["running", 2, 5],
      ["running, and left with no event", 0, 0],
      ["stopped", 2, 5],
    ])("brings tables in step again, when their projection was %s", async (state, kept, later) => {
      const { name, start, rows, events } = await newProjection();
      let follower = start();
      await write(name, kept);
      await follower.catchUp();
      const restore = await backUp();
      await write(name, 3);
      await write("note", 1);
      await follower.catchUp();
      await follower.catchUp();
      if (state === "stopped") await follower.stop();

      await restore();
      await write(name, later);
      if (state === "stopped") follower = start();
      await follower.catchUp();

      expect(await rows()).toEqual(await events());
      expect(await rows()).toHaveLength(kept + later);
      expect(follower.isRewound).toBe(false);
    });
  });

  describe("with its database", () => {
    beforeAll(onPostgres);

    test("refuses an append whose blobs were lost", async () => {
      const restore = await backUp();
      const [digest] = await store.blobs.put("acme", [Buffer.from("lost")]);
      await restore();
      const append = () =>
        store.log.append("note/1", 0, [newEvent()], { blobs: [{ tenant: "acme", digest }] });

      await expect(append()).rejects.toMatchObject({ code: "unavailable" });
      await store.blobs.put("acme", [Buffer.from("lost")]);
      expect(await append()).toHaveLength(1);
    });

    test("is neither read nor written while a restore has yet to make its indexes", async () => {
      const restore = await backUp();
      const before = await readAll(store.log);
      await sql`drop index log.events_category_position_idx`.execute(store.db);

      await expect(readAll(store.log)).rejects.toThrow("being restored");
      await expect(write("note", 1)).rejects.toMatchObject({ code: "unavailable" });
      const { rows } = await sql`select from log.events`.execute(store.db);
      expect(rows).toHaveLength(before.length);

      await restore();
      expect(await readAll(store.log)).toEqual(before);
    });
  });
});
