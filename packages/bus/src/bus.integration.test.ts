import { limits } from "@skillplane/contracts";
import { startNats, type TestServer } from "@skillplane/test-servers";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { type Bus, connectNats, createLocalBus, type Message, startRelay } from "./index.ts";
import {
  MemoryLog,
  message,
  patiently,
  recordingLogger,
  stream,
  textOf,
} from "./testing/fixtures.ts";

let nats: TestServer;
beforeAll(async () => {
  nats = await startNats();
  return nats.stop;
});

describe.each(["local", "NATS"])("the %s bus", (kind) => {
  let bus: Bus;
  let logger: ReturnType<typeof recordingLogger>;
  const echo = async (_: string, request: Message) => request;

  beforeEach(async () => {
    logger = recordingLogger();
    bus =
      kind === "local"
        ? createLocalBus({ logger })
        : await connectNats({ url: nats.url, name: "test", logger });
    return () => bus.close();
  });

  test("carries a request and its reply, with header names in lower case", async () => {
    await bus.serve("greet.*", "greeters", async (subject, request) =>
      message(`${subject} ${textOf(request)}`, { "X-Seen": request.headers.authorization }),
    );

    const reply = await bus.request("greet.a", message("é", { Authorization: "t" }), patiently);

    expect(textOf(reply)).toBe("greet.a é");
    expect(reply.headers).toEqual({ "x-seen": "t" });
  });

  test.each([
    ["a.b", "a.b", true],
    ["a.*", "a.b", true],
    ["a.*", "a", false],
    ["a.*", "a.b.c", false],
    ["*.b.*", "a.c.c", false],
    ["a.>", "a.b.c", true],
    ["a.>", "a", false],
    ["a.b", "a.B", false],
  ])("pattern %s serves %s: %s", async (pattern, subject, isServed) => {
    await bus.serve(pattern, "q", echo);

    const outcome = await bus
      .request(subject, message("served"), patiently)
      .then(textOf, (problem) => problem.code);

    expect(outcome).toBe(isServed ? "served" : "unavailable");
  });

  test("gives each request to one member of a queue group, and shares the work", async () => {
    const handledBy: string[] = [];
    for (const member of ["a", "b"]) {
      await bus.serve("work", "workers", async () => message(String(handledBy.push(member))));
    }

    await Promise.all(Array.from({ length: 60 }, () => bus.request("work", message(), patiently)));

    expect(handledBy).toHaveLength(60);
    expect(new Set(handledBy).size).toBe(2);
  });

  test("delivers a publish to every subscriber, later and in order", async () => {
    const seen: string[][] = [[], []];
    for (const texts of seen) await bus.subscribe("news.>", (_, got) => texts.push(textOf(got)));

    bus.publish("news.a", message("1"));
    bus.publish("news.b", message("2"));

    expect(seen.flat()).toEqual([]);
    await expect.poll(() => seen.map((texts) => texts.join())).toEqual(["1,2", "1,2"]);
  });

  test("runs handlers concurrently, and drains those it has taken", async () => {
    const releases: (() => void)[] = [];
    const subscription = await bus.serve("slow", "q", async () => {
      await new Promise<void>((release) => releases.push(release));
      return message("done");
    });
    const replies = Promise.all([1, 2].map(() => bus.request("slow", message(), patiently)));
    await expect.poll(() => releases.length).toBe(2);

    const drained = vi.fn();
    const draining = subscription.drain().then(drained);
    await expect(bus.request("slow", message(), patiently)).rejects.toMatchObject({
      code: "unavailable",
    });
    expect(drained).not.toHaveBeenCalled();

    for (const release of releases) release();
    await draining;
    expect((await replies).map(textOf)).toEqual(["done", "done"]);
  });

  test("times out when no reply comes", async () => {
    await bus.serve("stuck", "q", () => new Promise(() => {}));

    await expect(bus.request("stuck", message(), { timeoutMs: 20 })).rejects.toMatchObject({
      code: "timeout",
    });
  });

  test("logs faults in handlers and listeners, and keeps their text from the caller", async () => {
    await bus.serve("broken", "q", () => Promise.reject(new Error("secret")));
    await bus.subscribe("broken", () => {
      throw new Error("secret");
    });

    const problem = await bus.request("broken", message(), patiently).catch((error) => error);

    expect(problem.code).toBe("internal");
    expect(problem.message).not.toContain("secret");
    await expect.poll(() => logger.lines.error).toHaveLength(2);
  });

  test("counts headers and body together against the limit", async () => {
    await bus.serve("echo", "q", echo);
    const room = limits.busMessageBytes - Buffer.byteLength("NATS/1.0\r\na: é\r\n\r\n");
    const sized = (bytes: number) => message("x".repeat(bytes), { a: "é" });

    expect((await bus.request("echo", sized(room), patiently)).body.length).toBe(room);
    await expect(bus.request("echo", sized(room + 1), patiently)).rejects.toMatchObject({
      code: "limit_exceeded",
    });
    expect(() => bus.publish("echo", sized(room + 1))).toThrow("1 MiB");
  });

  test("tells the caller when the reply is past the limit", async () => {
    await bus.serve("big", "q", async () => message("x".repeat(limits.busMessageBytes + 1)));

    await expect(bus.request("big", message(), patiently)).rejects.toMatchObject({
      code: "limit_exceeded",
    });
  });

  test("refuses subjects and headers that the protocol cannot carry", async () => {
    const refusal = { code: "invalid_input" };
    for (const subject of ["", "a b", "a..b", "a.*", "a\r\nb", "a".repeat(5000)]) {
      await expect(bus.request(subject, message(), patiently)).rejects.toMatchObject(refusal);
    }
    const twoLines = message("", { a: "b\r\nc: d" });
    await expect(bus.request("a", twoLines, patiently)).rejects.toMatchObject(refusal);
  });

  test("does not run a handler for a message that wants no reply", async () => {
    const handler = vi.fn(echo);
    await bus.serve("echo", "q", handler);

    bus.publish("echo", message());
    await bus.request("echo", message(), patiently);

    expect(handler).toHaveBeenCalledOnce();
  });

  test("fails waiting and later requests once closed", async () => {
    const subscription = await bus.serve("idle", "q", echo);
    await bus.subscribe("silent", () => {});
    const waiting = bus.request("silent", message(), patiently).catch((problem) => problem.code);

    await bus.close();
    await subscription.drain();

    expect(bus.connected).toBe(false);
    expect(await waiting).toBe("unavailable");
    await expect(bus.request("idle", message(), patiently)).rejects.toMatchObject({
      code: "unavailable",
    });
  });

  test("relays events to subscribers as CloudEvents when woken", async () => {
    const traceparent = `00-${"a".repeat(32)}-${"b".repeat(16)}-01`;
    const seen: Message[] = [];
    await bus.subscribe("skillplane.*.events.*", (_, event) => seen.push(event));
    const source = new MemoryLog().append(1, { traceparent });
    const relay = startRelay({ sink: bus.events, stream, source, logger, pollMs: 3_600_000 });
    onTestFinished(relay.stop);
    await expect.poll(() => seen.length).toBe(1);

    source.append(600, { traceparent: "two\nlines" });
    relay.wake();

    await expect.poll(() => seen.length, { timeout: 20_000 }).toBe(601);
    expect(seen.map((event) => JSON.parse(textOf(event)))).toEqual(
      source.events.map(({ cloudEvent }) => ({
        ...cloudEvent,
        specversion: "1.0",
        datacontenttype: "application/json",
      })),
    );
    expect(seen[0]?.headers).toMatchObject({
      "content-type": "application/cloudevents+json",
      "nats-msg-id": source.ids[0],
      traceparent,
    });
  });
});
