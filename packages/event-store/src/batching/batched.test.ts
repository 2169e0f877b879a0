import fc from "fast-check";
import { expect, test } from "vitest";
import { batched } from "./batched.ts";

test("gives each call its own result, from ordered batches within the limits", async () => {
  const weights = fc.array(fc.integer({ min: 0, max: 12 }), { maxLength: 30 });
  const property = fc.asyncProperty(weights, async (items) => {
    const runs: number[][] = [];
    const double = batched(
      async (batch: number[]) => {
        runs.push(batch);
        return batch.map((item) => item * 2);
      },
      { maxItems: 3, weight: { max: 10, weigh: (item) => item } },
    );

    expect(await Promise.all(items.map(double))).toEqual(items.map((item) => item * 2));

    expect(runs.flat()).toEqual(items);
    for (const run of runs.filter((run) => run.length > 1)) {
      expect(run.length).toBeLessThanOrEqual(3);
      expect(run.reduce((sum, item) => sum + item)).toBeLessThanOrEqual(10);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("puts calls made during a batch in the next, which outlives a failure", async () => {
  const runs: string[][] = [];
  const later: Promise<string>[] = [];
  const echo = batched(async (items: string[]) => {
    runs.push(items);
    if (!items.includes("bad")) return items;
    later.push(echo("b"), echo("c"));
    throw new Error("failed");
  });

  const first = await Promise.allSettled([echo("a"), echo("bad")]);

  expect(first.map((outcome) => outcome.status)).toEqual(["rejected", "rejected"]);
  expect(await Promise.all(later)).toEqual(["b", "c"]);
  expect(runs).toHaveLength(2);
});

test("fails a batch whose results do not match its items", async () => {
  await expect(batched(async () => [])("item")).rejects.toThrow("gave 0 results");
});
