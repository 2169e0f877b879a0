import { allPages } from "@skillplane/client";

/** Every item of a paged list. `key` is the field of a page that holds its items. */
export async function allItems<
  Key extends string,
  Page extends Record<Key, unknown[]> & { nextCursor?: string },
>(
  fetchPage: (paging: { cursor?: string; limit: number }) => Promise<Page>,
  key: Key,
): Promise<Page[Key]> {
  const pages = await allPages((cursor) => fetchPage({ cursor, limit: 500 }));
  return pages.flatMap((page) => page[key]) as Page[Key];
}
