import { numericCursor, type Page, type PageRequest, pageOf } from "@skillplane/service-kit";

/** Pages backwards through a list that grows at its end, so new items shift no page. */
export function newestFirst<Item>(
  oldestFirst: readonly Item[],
  { limit, cursor }: PageRequest,
  wanted: (item: Item) => boolean = () => true,
): Page<Item> {
  const rows = oldestFirst.slice(0, numericCursor(cursor)).filter(wanted).reverse();
  return pageOf(rows, limit, (last) => String(oldestFirst.indexOf(last)));
}
