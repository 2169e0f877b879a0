import { afterEach, expect, test, vi } from "vitest";
import { migrate } from "../database/migrate.ts";
import { follow } from "../projections/follow.ts";
import type { Follower } from "../projections/follower.ts";
import { project, resetProjections } from "../projections/project.ts";
import { newEvent, readAll, recordingLogger, times, uniqueName } from "./fixtures.ts";
import type { Replicas } from "./replicas.ts";

export function followersContract(replicas: () => Replicas) {
  const followers: Follower[] = [];
  afterEach(() => Promise.all(followers.splice(0).map((follower) => follower.stop())));

  /** Follows a new category into a list. */
  function followIntoList(beforeApply = () => {}) {
    const category = uniqueName();
    const seen: unknown[] = [];
    const logger = recordingLogger();
    const follower = follow(replicas().store.log, {
      categories: [category],
      logger,
      async apply(events) {
        await beforeApply(events);
        seen.push(...events.map((event) => event.data));
      },
    });
    followers.push(follower);
    return { stream: `${category}/1`, seen, follower, logger };
  }

  /** Projects a new category into a table with no key, where a repeat would show. */
  async function projectIntoTable(afterApply = () => {}) {
    const { store, other } = replicas();
    const name = uniqueName();
    const table = `${name}.seen`;
    await migrate(store.db, name, [`create table ${table} (number serial, id text)`]);
    const projection = {
      name,
      categories: [name],
      tables: [table],
      async apply(tx, events) {
        const rows = events.map(({ id }) => ({ id }));
        await tx.insertInto(table).values(rows).execute();
        afterApply();
      },
    };
    const start = ({ db, log }) => project(db, log, projection, recordingLogger());
    const running = [start(store), start(other)];
    followers.push(...running);
    const rows = () => store.db.selectFrom(table).select("id").orderBy("number").execute();
    return { name, table, running, rows };
  }

  test("catches up with another replica's writes, page after page", async () => {
    const { stream, seen, follower } = followIntoList();
    const stored = await replicas().other.log.append(stream, 0, times(1200, newEvent));

    await follower.catchUp();

    expect(seen).toEqual(times(1200, (index) => index));
    expect(follower.position).toBe(stored.at(-1).position);
  });

  test("never applies part of an append", async () => {
    const pageSizes: number[] = [];
    const { stream, follower } = followIntoList((page) => pageSizes.push(page.length));
    const { log } = replicas().other;
    const sizes = [...times(200, () => 3), 603, 3];

    await Promise.all(sizes.map((size, key) => log.append(stream + key, 0, times(size, newEvent))));
    await follower.catchUp();

    expect(pageSizes.filter((size) => size % 3 !== 0)).toEqual([]);
    expect(pageSizes.reduce((sum, size) => sum + size)).toBe(1206);
  });

  test("notices another replica's write by itself", async () => {
    const { stream, seen, follower } = followIntoList();
    await follower.catchUp();

    await replicas().other.log.append(stream, 0, [newEvent("polled")]);

    await vi.waitFor(() => expect(seen).toEqual(["polled"]), 10_000);
  });

  test("wakes on an append of its own process, with no poll", async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const applied = vi.fn();
    const { stream, follower } = followIntoList(applied);
    await follower.catchUp();

    await new Promise((resolve) => {
      applied.mockImplementation(resolve);
      void replicas().store.log.append(stream, 0, [newEvent()]);
    });

    expect(applied).toHaveBeenCalledTimes(1);
  });

  test("does not answer catchUp with a read that began before it", async () => {
    const { log } = replicas().other;
    let late: Promise<void> | undefined;
    const { stream, seen, follower } = followIntoList(async () => {
      if (late) return;
      await log.append(stream, 1, [newEvent("late")]);
      late = follower.catchUp();
    });
    await log.append(stream, 0, [newEvent("early")]);

    await follower.catchUp();
    await late;

    expect(seen).toEqual(["early", "late"]);
  });

  test("stays at an event that it cannot apply, says so once, and recovers", async () => {
    let broken = true;
    const { stream, seen, follower, logger } = followIntoList(() => {
      if (broken) throw new Error("broken");
    });
    const [stored] = await replicas().store.log.append(stream, 0, [newEvent("kept")]);

    await expect(follower.catchUp()).rejects.toThrow("broken");
    await expect(follower.catchUp()).rejects.toThrow("broken");
    expect(follower.position < stored.position).toBe(true);
    expect(follower.fault).toBe("broken");
    broken = false;

    await vi.waitFor(() => expect(seen).toEqual(["kept"]), 10_000);
    await follower.catchUp();
    expect(follower.fault).toBeUndefined();
    expect(logger.errors).toHaveLength(1);
  });

  test("applies nothing once stopped", async () => {
    const { stream, seen, follower } = followIntoList();
    await follower.stop();
    await replicas().store.log.append(stream, 0, [newEvent()]);

    await expect(follower.catchUp()).rejects.toMatchObject({ code: "unavailable" });
    expect(seen).toEqual([]);
  });

  test("projects each event once and in order on two replicas, also when rebuilt", async () => {
    const { store, other } = replicas();
    const { name, table, running, rows } = await projectIntoTable();
    const catchUp = () => Promise.all(running.map((follower) => follower.catchUp()));
    await Promise.all(
      [store, other].map(async ({ log }, writer) => {
        for (let round = 0; round < 30; round++) {
          await log.append(`${name}/${writer}-${round}`, 0, times(10, newEvent));
          for (const follower of running) follower.wake();
        }
      }),
    );
    await catchUp();
    const live = await rows();
    expect(live).toEqual((await readAll(store.log, [name])).map(({ id }) => ({ id })));

    await store.db.insertInto(table).values({ id: "stray" }).execute();
    await resetProjections(store.db);
    await catchUp();

    expect(await rows()).toEqual(live);
  });

  test("commits a projection's rows and checkpoint together, or neither", async () => {
    let broken = true;
    const { name, running, rows } = await projectIntoTable(() => {
      if (broken) throw new Error("broken");
    });
    const [{ id }] = await replicas().store.log.append(`${name}/1`, 0, [newEvent()]);

    await expect(running[0].catchUp()).rejects.toThrow("broken");
    expect(await rows()).toEqual([]);
    broken = false;
    await running[0].catchUp();

    expect(await rows()).toEqual([{ id }]);
  });
}
