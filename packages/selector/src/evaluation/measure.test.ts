import { expect, test } from "vitest";
import { measure } from "./measure.ts";

test("each metric is taken over its own rows", () => {
  const metrics = measure(
    [
      { id: "first", expected: ["a", "z"] },
      { id: "third", expected: ["a"] },
      { id: "fourth", expected: ["a"], forbidden: ["b"] },
      { id: "other skill", expected: [], forbidden: ["b"] },
      { id: "quiet", expected: [] },
      { id: "noisy", expected: [], forbidden: [] },
    ],
    [
      { id: "noisy", selected: ["c"], ranked: ["c"] },
      { id: "first", selected: [], ranked: ["a"] },
      { id: "third", selected: ["b", "c", "a"], ranked: ["b", "c", "a"] },
      { id: "fourth", selected: ["b"], ranked: ["b", "c", "d", "a"] },
      { id: "other skill", selected: ["c"], ranked: ["c", "b"] },
      { id: "quiet", selected: [], ranked: ["c"] },
    ],
  );

  expect(metrics).toEqual({
    hitAt1: 33.3,
    recallAt3: 66.7,
    selected: 33.3,
    forbidden: 50,
    chatter: 50,
    rows: { total: 6, positive: 3, forbidden: 2, chatter: 2 },
  });
});

test("a metric with no rows is null, and a query with no result is a miss", () => {
  expect(measure([{ id: "lost", expected: ["a"] }], [])).toMatchObject({
    hitAt1: 0,
    forbidden: null,
    chatter: null,
  });
});
