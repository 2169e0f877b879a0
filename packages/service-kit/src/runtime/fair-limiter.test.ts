import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { FairLimiter } from "./fair-limiter.ts";

test("a tenant waits for one of another's many tasks, failed or not", async () => {
  const limiter = new FairLimiter(1);
  const ran: string[] = [];
  const take = (tenant: string) =>
    limiter.run(tenant, async () => {
      ran.push(tenant);
      await nextTurn();
      throw new Error("failed");
    });

  await Promise.allSettled(["busy", "busy", "busy", "other"].map(take));

  expect(ran).toEqual(["busy", "other", "busy", "busy"]);
});

test("a tenant's endless task leaves the other places free", async () => {
  const limiter = new FairLimiter(2);
  for (let task = 0; task < 5; task++) void limiter.run("busy", () => new Promise(() => {}));

  await expect(limiter.run("other", async () => "done")).resolves.toBe("done");
});
