import fc from "fast-check";
import { expect, test } from "vitest";
import { pairLines } from "./pair-lines.ts";

const linesOf = (kinds) => kinds.map((kind, index) => ({ kind, text: String(index) }));

test("a replaced line stands beside its replacement", () => {
  const pairs = pairLines(linesOf(["same", "removed", "added", "added", "same"]));

  expect(pairs.map(({ left, right }) => [left?.text, right?.text])).toEqual([
    ["0", "0"],
    ["1", "2"],
    [undefined, "3"],
    ["4", "4"],
  ]);
});

test("each side reads as its own version", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("same", "removed", "added")), (kinds) => {
      const lines = linesOf(kinds);
      const side = (name) => pairLines(lines).flatMap((pair) => pair[name] ?? []);

      expect(side("left")).toEqual(lines.filter(({ kind }) => kind !== "added"));
      expect(side("right")).toEqual(lines.filter(({ kind }) => kind !== "removed"));
    }),
    { seed: 1 },
  );
});
