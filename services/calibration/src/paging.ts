import { numericCursor, type Page, pageOf } from "@skillplane/service-kit";

interface PageRequest {
  limit: number;
  cursor?: string;
}

export function pageFrom<Item>(items: readonly Item[], { limit, cursor }: PageRequest): Page<Item> {
  const start = numericCursor(cursor) ?? 0;
  return pageOf(items.slice(start, start + limit + 1), limit, () => String(start + limit));
}

/** Pages backwards through a list that grows at its end, so new items shift no page. */
export function newestFirst<Item>(
  oldestFirst: readonly Item[],
  { limit, cursor }: PageRequest,
  wanted: (item: Item) => boolean = () => true,
): Page<Item> {
  const rows = oldestFirst.slice(0, numericCursor(cursor)).filter(wanted).reverse();
  return pageOf(rows, limit, (last) => String(oldestFirst.indexOf(last)));
}
