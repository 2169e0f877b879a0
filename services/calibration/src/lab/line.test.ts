import { limits } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { Line } from "./line.ts";

function setUp() {
  const line = new Line();
  const ran = [];
  const join = (tenant: string, label: string, topic?: string) =>
    line.join(tenant, async () => ran.push(label) && "done", topic).catch(({ code }) => code);
  return { line, ran, join };
}

test("of the previews typed while one runs, only the last runs", async () => {
  const { ran, join } = setUp();

  const outcomes = await Promise.all([
    join("acme", "t", "draft"),
    join("acme", "te", "draft"),
    join("other", "coffee", "draft"),
    join("acme", "tea", "draft"),
  ]);

  expect(outcomes).toEqual(["done", "superseded", "done", "done"]);
  expect(ran).toEqual(["t", "coffee", "tea"]);
});

test("a tenant that fills its share is refused, alone, until there is room", async () => {
  const { join } = setUp();
  const admitted = Array.from({ length: limits.waitingTrialsPerTenant + 1 }, () =>
    join("acme", "run"),
  );

  const late = await Promise.all([join("acme", "run"), join("other", "run")]);

  expect(late).toEqual(["unavailable", "done"]);
  expect(new Set(await Promise.all(admitted))).toEqual(new Set(["done"]));
  expect(await join("acme", "run")).toBe("done");
});

test("a task that waits holds up its own tenant, and no other", async () => {
  const { line, ran, join } = setUp();
  let finish: () => void;
  line.join("acme", () => new Promise<void>((resolve) => (finish = resolve)));
  const own = join("acme", "own");

  await join("other", "other");
  expect(ran).toEqual(["other"]);

  finish();
  expect(await own).toBe("done");
});

test("a task that fails stops no other", async () => {
  const { line, join } = setUp();

  const failing = line.join("acme", () => Promise.reject(new Error("broken")));
  const next = join("acme", "run");

  await expect(failing).rejects.toThrow("broken");
  expect(await next).toBe("done");
});
