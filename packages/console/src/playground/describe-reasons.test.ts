import { expect, test } from "vitest";
import { describeReasons } from "./describe-reasons.ts";

test("names each source of a score once, the largest first, with its share", () => {
  const reasons = [
    { field: "name", score: 0.6 },
    { field: "meaning", score: 1 },
    { field: "name", score: 0.2 },
    { field: "content", score: 0.2 },
    { field: "summary", score: 0.001 },
  ];

  expect(describeReasons(reasons)).toBe(
    "Matched by its meaning (50%), words in its name (40%), and words in its instructions (10%).",
  );
});

test("says nothing of a skill that nothing matched", () => {
  expect(describeReasons([])).toBe("");
  expect(describeReasons([{ field: "examples", score: -1 }])).toBe("");
});
