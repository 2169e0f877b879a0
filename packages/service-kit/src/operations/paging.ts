import { Problem } from "@skillplane/contracts";

export interface PageRequest {
  limit: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | undefined;
}

/** Makes a page of rows that were fetched with a limit of one more, to see if another follows. */
export function pageOf<Item>(
  rows: readonly Item[],
  limit: number,
  cursorOf: (last: Item) => string,
): Page<Item> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last ? cursorOf(last) : undefined };
}

/** Makes a page of a list that is whole in memory. The cursor is an offset into it. */
export function pageFrom<Item>(items: readonly Item[], { limit, cursor }: PageRequest): Page<Item> {
  const start = numericCursor(cursor) ?? 0;
  return pageOf(items.slice(start, start + limit + 1), limit, () => String(start + limit));
}

export function numericCursor(cursor: string | undefined): number | undefined {
  if (cursor === undefined) return undefined;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new Problem("invalid_input", "cursor: must be the nextCursor of an earlier page.");
}
