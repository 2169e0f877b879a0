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
    loaded: 33.3,
    selected: 33.3,
    served: 33.3,
    precision: 25,
    forbidden: 50,
    wrong: 50,
    chatter: 50,
    offered: 50,
    rows: { total: 6, positive: 3, forbidden: 2, chatter: 2 },
    byStyle: {},
  });
});

test("a shortlist serves and offers, a fair skill is not wrong, and each style is measured apart", () => {
  const metrics = measure(
    [
      { id: "offered", expected: ["a"], style: "terse" },
      { id: "loaded", expected: ["a"], fair: ["b"], style: "plain" },
      { id: "fair", expected: [], fair: ["b"], style: "none" },
      { id: "listed", expected: [], style: "none" },
    ],
    [
      { id: "offered", selected: [], shortlist: ["c", "a"] },
      { id: "loaded", selected: ["a", "b", "c"], shortlist: [] },
      { id: "fair", selected: ["b"], shortlist: [] },
      { id: "listed", selected: [], shortlist: ["c"] },
    ],
  );

  expect(metrics).toMatchObject({ loaded: 50, served: 100, precision: 75, wrong: 0, offered: 100 });
  expect(metrics.byStyle).toMatchObject({
    terse: { loaded: 0, served: 100, wrong: null },
    plain: { loaded: 100, precision: 66.7 },
    none: { served: null, wrong: 0 },
  });
});

test("a metric with no rows is null, and a query with no result is a miss", () => {
  expect(measure([{ id: "lost", expected: ["a"] }], [])).toMatchObject({
    hitAt1: 0,
    forbidden: null,
    chatter: null,
  });
});
