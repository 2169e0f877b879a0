import { limits } from "@skillplane/contracts";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { START } from "../log/event-log.ts";
import { newEvent, readAll, times, uniqueName } from "./fixtures.ts";
import type { Replicas } from "./replicas.ts";

/** What every implementation of the log promises. */
export function logContract(replicas: () => Replicas) {
  const log = () => replicas().store.log;
  const eitherLog = (index: number) => (index % 2 ? log() : replicas().other.log);
  const newStream = () => `${uniqueName()}/acme/key`;

  test("numbers a stream's events from 1 and reads back what append returned", async () => {
    const stream = newStream();
    const events = times(3, newEvent);

    const first = await log().append(stream, 0, events.slice(0, 2));
    const second = await log().append(stream, 2, events.slice(2));

    expect([...first, ...second]).toMatchObject(
      events.map((event, index) => ({ ...event, stream, version: index + 1 })),
    );
    expect(await log().readStream(stream)).toEqual([...first, ...second]);
    expect(await log().readStream(stream, first.length)).toEqual(second);
    expect(await log().readStream(newStream())).toEqual([]);
  });

  test.each([0, 2])("refuses expected version %i of a stream at 1", async (expected) => {
    const stream = newStream();
    await log().append(stream, 0, [newEvent()]);

    for (const events of [[newEvent()], []]) {
      await expect(log().append(stream, expected, events)).rejects.toMatchObject({
        code: "write_conflict",
      });
    }
    expect(await log().readStream(stream)).toHaveLength(1);
  });

  test("gives each version one winner, and fails no bystander", async () => {
    const stream = newStream();
    for (let version = 0; version < 10; version++) {
      const racers = times(6, (index) => eitherLog(index).append(stream, version, [newEvent()]));
      const bystander = log().append(newStream(), 0, [newEvent()]);

      const outcomes = await Promise.allSettled(racers);

      const refusals = outcomes.filter((outcome) => outcome.status === "rejected");
      expect(refusals.map(({ reason }) => reason.code)).toEqual(times(5, () => "write_conflict"));
      expect(await bystander).toHaveLength(1);
    }
    expect(await log().readStream(stream)).toHaveLength(10);
  });

  test("answers a retry with the first outcome, at once or after later events", async () => {
    const stream = newStream();
    const events = times(2, newEvent);
    const [first, ...twins] = await Promise.all(
      times(3, (index) => eitherLog(index).append(stream, 0, events)),
    );
    await log().append(stream, 2, [newEvent()]);

    expect(twins).toEqual([first, first]);
    expect(await log().append(stream, 0, events)).toEqual(first);
    await expect(log().append(stream, 0, [...events, newEvent()])).rejects.toMatchObject({
      code: "write_conflict",
    });
    expect(await log().readStream(stream)).toHaveLength(3);
  });

  test.each([
    ["a NUL in a value", { list: ["a\0"] }, "invalid_input"],
    ["a NUL in a key", { "\0": 1 }, "invalid_input"],
    ["a lone surrogate", { text: "\ud83d" }, "invalid_input"],
    ["too many bytes", "é".repeat(limits.eventBytes / 2), "limit_exceeded"],
  ])("refuses an event with %s, and the others of its append", async (_name, data, code) => {
    const stream = newStream();

    const appending = log().append(stream, 0, [newEvent(), newEvent(data)]);

    await expect(appending).rejects.toMatchObject({ name: "Problem", code });
    expect(await log().readStream(stream)).toEqual([]);
  });

  test("refuses a stream name that cannot be stored", async () => {
    for (const stream of ["a/\0", `a/${"x".repeat(5000)}`]) {
      await expect(log().append(stream, 0, [newEvent()])).rejects.toMatchObject({
        name: "Problem",
      });
    }
  });

  test("returns JSON exactly, key order included", async () => {
    const tricky = { z: "\\u0000 '\"\\ 😀\u2028", a: [1e21, 0.1, null], aa: {} };
    const storable = fc
      .jsonValue({ stringUnit: "grapheme" })
      .filter((value) => !JSON.stringify(value).includes("\\u0000"));
    const values = [tricky, ...fc.sample(storable, { seed: 1, numRuns: 200 })];
    const stream = newStream();

    await log().append(stream, 0, values.map(newEvent));

    const stored = await log().readStream(stream);
    expect(JSON.stringify(stored.map((event) => event.data))).toBe(JSON.stringify(values));
  });

  test("pages through the chosen categories in order, at any page size", async () => {
    const [a, b, c] = [uniqueName(), uniqueName(), uniqueName()];
    const wanted = [];
    for (const [index, category] of [a, b, c, c, a, a, b, c].entries()) {
      const stored = await log().append(`${category}/${index}`, 0, [newEvent()]);
      if (category !== c) wanted.push(...stored);
    }

    for (const limit of [1, 2, 5, 6]) {
      expect(await readAll(log(), [b, a, a], limit)).toEqual(wanted);
    }
    const positions = (await readAll(log())).map((event) => event.position);
    expect(positions).toEqual([...new Set(positions)].sort());
  });

  test("moves past other categories, to the head of the log", async () => {
    const [last] = await log().append(newStream(), 0, [newEvent()]);
    const atHead = { events: [], position: last.position, atEnd: true };

    expect(await log().read({ after: START, categories: ["none"], limit: 9 })).toEqual(atHead);
    expect(await log().read({ after: last.position, limit: 9 })).toEqual(atHead);
    expect(await log().read({ after: START, categories: [], limit: 9 })).toEqual(atHead);
    expect(await log().head()).toBe(last.position);
  });

  test("tells a category from a longer one, and keeps the two logs apart", async () => {
    const category = uniqueName();
    const stream = `${category}/with-dash/é`;
    const { executionLog } = replicas().store;
    const wanted = await log().append(stream, 0, [newEvent()]);
    await log().append(`${category}-more/1`, 0, [newEvent()]);
    const apart = await executionLog.append(stream, 0, [newEvent()]);

    expect(await readAll(log(), [category])).toEqual(wanted);
    expect(await readAll(executionLog, [category])).toEqual(apart);
  });

  test("refuses a position that it cannot have given", async () => {
    await expect(log().read({ after: "12", limit: 1 })).rejects.toMatchObject({
      code: "invalid_input",
    });
  });

  test("loads moved events in their order, and a second time changes nothing", async () => {
    const category = uniqueName();
    const moved = times(6, (index) => ({
      ...newEvent({ index, text: "\\u0000 é" }),
      stream: `${category}/${index % 2}`,
      version: Math.floor(index / 2) + 1,
    }));

    await log().load(moved.slice(0, 4));
    await log().load(moved);

    expect(await readAll(log(), [category])).toMatchObject(moved);
    expect(await log().append(`${category}/0`, 3, [newEvent()])).toHaveLength(1);
  });

  test("ends a page early when its events are large", async () => {
    const category = uniqueName();
    const large = times(14, () => newEvent("x".repeat(limits.eventBytes - 1024)));
    for (const [index, event] of large.entries())
      await log().append(`${category}/1`, index, [event]);

    const page = await log().read({ after: START, categories: [category], limit: 100 });

    expect(page.atEnd).toBe(false);
    expect(page.events.length).toBeLessThan(14);
    expect(await readAll(log(), [category])).toHaveLength(14);
  });

  test("lets a reader skip nothing while writers race", async () => {
    const category = uniqueName();
    let writing = true;
    const writers = Promise.all(
      times(8, async (writer) => {
        for (let round = 0; round < 60; round++) {
          // Appends of unequal length would commit out of order if they could.
          const events = times(writer % 2 ? 10 : 1, newEvent);
          await eitherLog(writer).append(`${category}/${writer}-${round}`, 0, events);
        }
      }),
    ).finally(() => {
      writing = false;
    });

    const seen = new Set();
    let after = START;
    for (let done = false; !done; ) {
      const wasWriting = writing;
      const page = await log().read({ after, categories: [category], limit: 500 });
      for (const event of page.events) seen.add(event.id);
      after = page.position;
      done = page.atEnd && !wasWriting;
    }

    await writers;
    expect(seen.size).toBe(60 * (4 * 10 + 4));
  });

  test("tells listeners of commits until they leave", async () => {
    const listener = vi.fn();
    const removers = [
      log().onAppend(() => {
        throw new Error("a listener's own trouble");
      }),
      log().onAppend(listener),
    ];

    await log().append(newStream(), 0, times(3, newEvent));
    for (const remove of removers) remove();
    await log().append(newStream(), 0, [newEvent()]);

    expect(listener).toHaveBeenCalledTimes(1);
  });
}
