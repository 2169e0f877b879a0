// The selection service: `select`, `search`, the loaders and sessions, answered from an index in
// memory (live/). Start at selecting/select.ts. The scoring itself is in `@skillplane/selector`.

import type { Platform } from "@skillplane/service-kit";
import { selectionRows } from "./backup.ts";
import { LiveIndex } from "./live/live-index.ts";
import { VectorProvider } from "./meaning/vector-provider.ts";
import { readingHandlers } from "./reading/handlers.ts";
import { searchHandlers } from "./reading/search.ts";
import { selectHandlers } from "./selecting/select.ts";
import { defaultsHandlers } from "./sessions/defaults-handlers.ts";
import { sessionHandlers } from "./sessions/handlers.ts";
import { KeptMessages } from "./sessions/kept-messages.ts";
import { listingHandlers } from "./sessions/listing.ts";
import { Misses } from "./sessions/misses.ts";
import { replayHandlers } from "./sessions/replay.ts";
import { Sessions } from "./sessions/sessions.ts";
import { deleteExpired, expiryCutoff } from "./sessions/tables.ts";

export { selectionRows };

const SWEEP_MS = 10 * 60_000;

export async function startSelection(platform: Platform): Promise<void> {
  const { store, lifecycle, config } = platform;
  await selectionRows.migrate(store.db);

  const keptMessages = new KeptMessages(platform);
  async function sweep(): Promise<void> {
    await deleteExpired(store.db.withTables(), expiryCutoff(config));
    await keptMessages.sweep();
  }
  await sweep();
  lifecycle.every(SWEEP_MS, "sweep the sessions", sweep);

  const vectorProvider = new VectorProvider(platform);
  const live = await LiveIndex.start(platform, vectorProvider);
  const sessions = new Sessions(platform, live, keptMessages);
  const misses = new Misses(platform, live, sessions);
  const counts = platform.selectionCounts;
  await platform.serve("selection", {
    ...selectHandlers(platform, live, vectorProvider, sessions, misses),
    ...searchHandlers(platform, live, vectorProvider),
    ...readingHandlers(platform, live, misses),
    ...sessionHandlers(platform, live, sessions),
    ...defaultsHandlers(platform, live, keptMessages),
    ...listingHandlers(platform),
    ...replayHandlers(platform, live, vectorProvider),
    listSelectionCounts: ({ name }, { tenant }) => counts.list(tenant, name),
    readSelectionRows: async ({ from }) => {
      await counts.flush();
      return selectionRows.read(store.db, from);
    },
  });
}
