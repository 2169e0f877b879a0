import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { unitVector } from "../testing/fakes.ts";
import { MAX_DELAY_MS, Scheduler } from "./scheduler.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Over an engine that takes this long for each text, on the fake clock. */
function schedulerTaking(milliseconds: number) {
  const started: string[] = [];
  const scheduler = new Scheduler(async (text) => {
    started.push(text);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return unitVector(0);
  });
  /** Resolves to how the message fared, and how long that took. */
  async function send(tenant: string, text: string) {
    const sentAt = Date.now();
    const outcome = await scheduler.addMessage(tenant, text).then(
      () => "encoded",
      ({ reason }) => reason,
    );
    return { outcome, ms: Date.now() - sentAt };
  }
  return { scheduler, started, send };
}

test("a message waits behind one other text at most, and tenants take turns", async () => {
  const { scheduler, started, send } = schedulerTaking(10);

  for (const text of ["a1", "a2", "a3", "a4", "b1", "b2"]) scheduler.addBackground(text[0], text);
  for (const text of ["a-first", "a-second", "b-first"]) send(text[0], text);
  await vi.runAllTimersAsync();

  expect(started.join(" ")).toBe("a1 a-first b-first a-second a2 b1 a3 b2 a4");
});

test("one tenant's flood is refused early, and costs other tenants nothing", async () => {
  const { scheduler, started, send } = schedulerTaking(10);
  const [flood, quiet] = [[], []];
  scheduler.addBackground("other", "earlier skill");
  scheduler.addBackground("other", "skill");

  // Ten times what the engine can take, for three seconds.
  for (let ms = 0; ms < 3000; ms++) {
    flood.push(send("flood", "message"));
    if (ms % 100 === 0) quiet.push(send("quiet", "message"));
    await vi.advanceTimersByTimeAsync(1);
  }
  expect(started).toContain("skill");
  await vi.runAllTimersAsync();

  const answers = await Promise.all(flood);
  const refused = answers.filter(({ outcome }) => outcome === "behind");
  expect(answers.length - refused.length).toBeGreaterThan(250);
  expect(refused.filter(({ ms }) => ms === 0).length / refused.length).toBeGreaterThan(0.9);
  expect(Math.max(...answers.map(({ ms }) => ms))).toBeLessThan(MAX_DELAY_MS + 20);
  for (const answer of await Promise.all(quiet)) expect(answer.outcome).toBe("encoded");
});

test("a hung engine makes a message wait until the limit, and later ones not at all", async () => {
  const { send } = schedulerTaking(60_000);

  const first = send("a", "hello");
  await vi.advanceTimersByTimeAsync(1000);
  const second = send("a", "hello");

  expect(await first).toEqual({ outcome: "behind", ms: expect.closeTo(MAX_DELAY_MS, -1) });
  expect(await second).toEqual({ outcome: "behind", ms: 0 });
});

test("on a slow processor, a long message's own encoding does not count as delay", async () => {
  const { send } = schedulerTaking(280);

  const answer = send("a", "word ".repeat(200));
  await vi.runAllTimersAsync();

  expect(await answer).toEqual({ outcome: "encoded", ms: 280 });
});
