import { expect, test } from "vitest";
import { inBatches, rowsAt } from "./paging.ts";

const all = Array.from({ length: 1234 }, (_, index) => index);

test.for([
  [0, 500, 1],
  [499, 2, 2],
  [600, 2000, 3],
  [5000, 10, 3],
] as const)("at offset %i, %i rows take %i pages", async ([offset, limit, pages]) => {
  let read = 0;

  const rows = await rowsAt({ offset, limit }, async ({ limit: size, cursor = "0" }) => {
    read += 1;
    const end = Number(cursor) + size;
    return {
      rows: all.slice(Number(cursor), end),
      nextCursor: end < all.length ? String(end) : undefined,
    };
  });

  expect(rows).toEqual(all.slice(offset, offset + limit));
  expect(read).toBe(pages);
});

test("batches keep every item in order", async () => {
  expect(await inBatches(all, async (batch) => batch)).toEqual(all);
});
