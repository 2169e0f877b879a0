import fc from "fast-check";
import { expect, test } from "vitest";
import { pagesOf } from "./pages.ts";

test("pages fit their size in bytes, and join to the text", () => {
  const unit = fc.constantFrom("a", "é", "茶", "🍵", "\n", "\r\n", "\uFEFF");
  fc.assert(
    fc.property(
      fc.string({ unit, size: "medium" }),
      fc.integer({ min: 4, max: 40 }),
      (text, size) => {
        const pages = pagesOf(text, size);

        expect(pages.join("")).toBe(text);
        for (const page of pages) expect(Buffer.byteLength(page)).toBeLessThanOrEqual(size);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("a page ends after a line, unless that would leave it half empty", () => {
  expect(pagesOf("one two\nthree", 10)).toEqual(["one two\n", "three"]);
  expect(pagesOf("a\nlong line here", 10)).toEqual(["a\nlong lin", "e here"]);
});

test("an empty text has one page", () => {
  expect(pagesOf("")).toEqual([""]);
});
