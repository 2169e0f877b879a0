import { setTimeout as sleep } from "node:timers/promises";
import { type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import { MsgHdrsImpl } from "@nats-io/nats-core";
import { startNats, type TestServer } from "@skillplane/test-servers";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { type EventSource, type EventStream, type NatsBus, startRelay } from "../index.ts";
import { MemoryLog, natsBus, recordingLogger, stream, textOf } from "../testing/fixtures.ts";

const eventually = { timeout: 30_000 };
let nats: TestServer;
let observer: NatsBus;
let manager: JetStreamManager;

beforeEach(async () => {
  nats = await startNats();
  onTestFinished(nats.stop);
  observer = await natsBus(nats.url);
  manager = await jetstreamManager(observer.connection, { timeout: 1000 });
});

async function relayFrom(source: EventSource, target: EventStream = stream) {
  const logger = recordingLogger();
  const bus = await natsBus(nats.url);
  const relay = startRelay({ sink: bus.events, stream: target, source, logger, pollMs: 25 });
  onTestFinished(relay.stop);
  return { ...relay, lines: logger.lines };
}

const threeRelaysFrom = (log: MemoryLog) => Promise.all([1, 2, 3].map(() => relayFrom(log)));

function publishJunk(headers: Record<string, string[]> = {}) {
  return observer.connection.request("skillplane.acme.events.Junk", "junk", {
    timeout: 20_000,
    headers: MsgHdrsImpl.fromRecord({ From: ["elsewhere"], ...headers }),
  });
}

async function streamedIds() {
  const { first_seq: first, messages: length } = (await manager.streams.info(stream.name)).state;
  const stored = await Promise.all(
    Array.from({ length }, (_, at) => manager.streams.getMessage(stream.name, { seq: first + at })),
  );
  return stored
    .filter((message) => message?.string() !== "junk")
    .map((message) => message?.json<{ id: string }>().id);
}

const expectStream = (ids: string[]) =>
  vi.waitFor(async () => expect(await streamedIds()).toEqual(ids), eventually);

test("racing relays write each event once and in order, with junk arriving between", async () => {
  const log = new MemoryLog().append(600);
  const relays = await threeRelaysFrom(log);
  await expectStream(log.ids);

  for (let round = 0; round < 40; round++) {
    log.append(25);
    for (const relay of relays) relay.wake();
    await sleep(round % 4);
    await publishJunk();
  }

  await expectStream(log.ids);
  expect(relays.flatMap((relay) => relay.lines.error)).toEqual([]);
});

test("a plain subscriber hears an event from each relay that races, and the stream keeps one", async () => {
  const log = new MemoryLog().append(1);
  const heard: string[] = [];
  await observer.subscribe(stream.subjects[0], (_, event) => {
    heard.push(JSON.parse(textOf(event)).id);
  });
  // Neither relay gets the event until both have found the stream empty.
  const waiting: (() => void)[] = [];
  const source: EventSource = {
    async read(after, limit) {
      if (waiting.length < 2) await new Promise<void>((resume) => waiting.push(resume));
      return log.read(after, limit);
    },
  };
  await Promise.all([relayFrom(source), relayFrom(source)]);
  await expect.poll(() => waiting.length, eventually).toBe(2);

  for (const resume of waiting) resume();

  await expect.poll(() => heard, eventually).toEqual([...log.ids, ...log.ids]);
  await expectStream(log.ids);
});

test("a stray message in the middle of a page opens no gap", async () => {
  const log = new MemoryLog().append(5);
  const bus = await natsBus(nats.url);
  // The relay serialises an event just before it sends it, on this same connection.
  const toJSON = vi.fn().mockImplementationOnce(() => {
    bus.connection.publish("skillplane.acme.events.Junk", "junk");
  });
  log.append(1, { data: { toJSON } }).append(5);

  onTestFinished(
    startRelay({ sink: bus.events, stream, source: log, logger: recordingLogger() }).stop,
  );

  await expectStream(log.ids);
  expect((await manager.streams.info(stream.name)).state.messages).toBe(12);
});

test("a new relay resumes from the stream, past junk that looks like events", async () => {
  const log = new MemoryLog().append(10);
  const first = await relayFrom(log);
  await expectStream(log.ids);
  await first.stop();
  await publishJunk({ "Skillplane-Fill": ["1"], "Skillplane-After": ["0000000012"] });
  await publishJunk({ "Skillplane-Fill": ["1"], "Skillplane-After": ["not a position"] });
  await publishJunk({ "bad name": ["x"] });

  await relayFrom(log.append(10));

  await expectStream(log.ids);
});

test.each([
  ["wiped", () => nats.restart({ wipe: true })],
  ["deleted", () => manager.streams.delete(stream.name)],
  ["purged", () => manager.streams.purge(stream.name)],
  ["purged of its start", () => manager.streams.purge(stream.name, { keep: 5 })],
])("racing relays refill a stream that was %s, with no new event", async (_, lose) => {
  const log = new MemoryLog().append(600);
  await threeRelaysFrom(log);
  await expectStream(log.ids);

  await lose();

  await expectStream(log.ids);
});

test("a purge just before a publish still ends in a whole stream", async () => {
  const log = new MemoryLog().append(10);
  const read = vi.fn((after: string, limit: number) => log.read(after, limit));
  await relayFrom({ read });
  await expectStream(log.ids);

  read.mockImplementationOnce(async (after, limit) => {
    await manager.streams.purge(stream.name);
    return log.append(3).read(after, limit);
  });

  await expect.poll(() => log.ids.length).toBe(13);
  await expectStream(log.ids);
});

test("a stream that an operator has limited is not refilled", async () => {
  await manager.streams.add({
    name: stream.name,
    subjects: ["skillplane.*.events.*"],
    max_msgs: 5,
  });
  const log = new MemoryLog().append(20);
  await relayFrom(log);
  await expectStream(log.ids.slice(-5));

  log.append(2);

  await expectStream(log.ids.slice(-5));
  expect((await manager.streams.info(stream.name)).state.last_seq).toBe(22);
});

test("a bounded stream is not refilled by the next relay", async () => {
  const bounded = { ...stream, maxMessages: 5 };
  const log = new MemoryLog().append(20);
  const first = await relayFrom(log, bounded);
  await expectStream(log.ids.slice(-5));
  await first.stop();

  await relayFrom(log.append(2), bounded);

  await expectStream(log.ids.slice(-5));
  expect((await manager.streams.info(stream.name)).state.last_seq).toBe(22);
});

test("a stream gains the subjects of new events, and keeps those it had", async () => {
  const [earlier, added] = ["skillplane.*.events.Earlier", "skillplane.*.events.SkillVersioned"];
  await manager.streams.add({ name: stream.name, subjects: [earlier] });
  const log = new MemoryLog().append(3);

  await relayFrom(log, { ...stream, subjects: [added] });

  await expectStream(log.ids);
  expect((await manager.streams.info(stream.name)).config.subjects).toEqual([earlier, added]);
});

test.each([5, 50])(
  "a log of %i events follows another store's 20, with a warning",
  async (size) => {
    const other = new MemoryLog().append(20);
    const earlier = await relayFrom(other);
    await expectStream(other.ids);
    await earlier.stop();

    const log = new MemoryLog().append(size);
    const relay = await relayFrom(log);

    await expectStream([...other.ids, ...log.ids]);
    expect(relay.lines.warn).toEqual([expect.stringContaining("no event of this log")]);
  },
);

test.each([
  ["has not yet reached where it was", 3],
  ["has passed where it was", 30],
])("racing relays carry on from the last event that a log kept, when it %s", async (_, count) => {
  const log = new MemoryLog().append(20);
  await threeRelaysFrom(log);
  const before = log.ids;
  await expectStream(before);

  log.events.length = 10;
  log.append(count);

  await expectStream([...before, ...log.ids.slice(10)]);
});

test("a relay that found its place in a log that lagged repeats nothing", async () => {
  const log = new MemoryLog().append(20);
  const first = await relayFrom(log);
  await expectStream(log.ids);
  await first.stop();
  const lagging = new MemoryLog();
  lagging.events = log.events.slice(0, 10);
  await relayFrom(lagging);
  await expect.poll(() => lagging.reads).toBeGreaterThan(15);

  lagging.events = log.append(5).events;

  await expectStream(log.ids);
});

test("pages whose events are all left out do not stop the relay", async () => {
  const log = new MemoryLog().append(700);
  const kept = new Set([log.ids[0], log.ids[650]]);
  const source: EventSource = {
    async read(after, limit) {
      const page = await log.read(after, limit);
      return { ...page, events: page.events.filter((event) => kept.has(event.cloudEvent.id)) };
    },
  };
  const first = await relayFrom(source);
  await expectStream([...kept] as string[]);
  await first.stop();

  kept.add(log.append(1).ids[700]);
  await relayFrom(source);

  await expectStream([...kept] as string[]);
});

test("an outage of the log or of NATS is logged once, and loses nothing", async () => {
  const log = new MemoryLog().append(10);
  const relay = await relayFrom(log);
  await expectStream(log.ids);

  log.append(10).isDown = true;
  const afterRetries = log.reads + 5;
  await expect.poll(() => log.reads, eventually).toBeGreaterThan(afterRetries);
  log.isDown = false;
  await expectStream(log.ids);
  await expect.poll(() => relay.lines.info).toHaveLength(1);
  expect(relay.lines.error).toHaveLength(1);

  await nats.kill();
  log.append(10);
  await expect.poll(() => relay.lines.error, eventually).toHaveLength(2);
  await nats.restart();
  await expectStream(log.ids);
  expect(relay.lines.error).toHaveLength(2);
});
