import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turns } from "./turns.ts";

test("a tenant waits for one of another's many tasks, failed or not", async () => {
  const turns = new Turns(1);
  const ran: string[] = [];
  const take = (tenant: string) =>
    turns.take(tenant, async () => {
      ran.push(tenant);
      await nextTurn();
      throw new Error("failed");
    });

  await Promise.allSettled(["busy", "busy", "busy", "other"].map(take));

  expect(ran).toEqual(["busy", "other", "busy", "busy"]);
});

test("a tenant's endless task leaves the other places free", async () => {
  const turns = new Turns(2);
  for (let task = 0; task < 5; task++) void turns.take("busy", () => new Promise(() => {}));

  await expect(turns.take("other", async () => "done")).resolves.toBe("done");
});
