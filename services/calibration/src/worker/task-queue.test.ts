import { limits } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { TaskQueue } from "./task-queue.ts";

function setUp() {
  const queue = new TaskQueue();
  const ran = [];
  const enqueue = (tenant: string, label: string, topic?: string) =>
    queue.enqueue(tenant, async () => ran.push(label) && "done", topic).catch(({ code }) => code);
  return { queue, ran, enqueue };
}

test("of the previews typed while one runs, only the last runs", async () => {
  const { ran, enqueue } = setUp();

  const outcomes = await Promise.all([
    enqueue("acme", "t", "draft"),
    enqueue("acme", "te", "draft"),
    enqueue("other", "coffee", "draft"),
    enqueue("acme", "tea", "draft"),
  ]);

  expect(outcomes).toEqual(["done", "superseded", "done", "done"]);
  expect(ran).toEqual(["t", "coffee", "tea"]);
});

test("a tenant that fills its share is refused, alone, until there is room", async () => {
  const { enqueue } = setUp();
  const admitted = Array.from({ length: limits.waitingTrialsPerTenant + 1 }, () =>
    enqueue("acme", "run"),
  );

  const late = await Promise.all([enqueue("acme", "run"), enqueue("other", "run")]);

  expect(late).toEqual(["unavailable", "done"]);
  expect(new Set(await Promise.all(admitted))).toEqual(new Set(["done"]));
  expect(await enqueue("acme", "run")).toBe("done");
});

test("a task that waits holds up its own tenant, and no other", async () => {
  const { queue, ran, enqueue } = setUp();
  let finish: () => void;
  queue.enqueue("acme", () => new Promise<void>((resolve) => (finish = resolve)));
  const own = enqueue("acme", "own");

  await enqueue("other", "other");
  expect(ran).toEqual(["other"]);

  finish();
  expect(await own).toBe("done");
});

test("a task that fails stops no other", async () => {
  const { queue, enqueue } = setUp();

  const failing = queue.enqueue("acme", () => Promise.reject(new Error("broken")));
  const next = enqueue("acme", "run");

  await expect(failing).rejects.toThrow("broken");
  expect(await next).toBe("done");
});
