import type { Query } from "@tanstack/react-query";
import { queryClient } from "./query-client.ts";

const queued = new WeakSet<Query>();

/**
 * Reads again what the views show, since the server's state has changed. Slow reads are left out:
 * during a long import, each open tab would keep a worker of the server busy.
 */
export function refreshViews(): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    if (!query.meta?.isSlow) void refresh(query);
  }
}

/** A read that is under way may predate the change, so one more follows it. */
async function refresh(query: Query): Promise<void> {
  if (queued.has(query)) return;
  queued.add(query);
  await Promise.allSettled([query.promise]);
  queued.delete(query);
  await queryClient.invalidateQueries({ predicate: (each) => each === query });
}
