import { migrate } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";
import { Counts } from "./counting/counts.ts";
import { Live } from "./live/live.ts";
import { Meaning } from "./meaning/meaning.ts";
import { migrations } from "./migrations.ts";
import { readingHandlers } from "./reading/handlers.ts";
import { searchHandlers } from "./reading/search.ts";
import { selectHandlers } from "./selecting/select.ts";
import { defaultsHandlers } from "./sessions/defaults.ts";
import { sessionHandlers } from "./sessions/handlers.ts";
import { replayHandlers } from "./sessions/replay.ts";
import { Sessions } from "./sessions/sessions.ts";
import { deleteExpired, expiryCutoff } from "./sessions/tables.ts";

const SWEEP_MS = 10 * 60_000;

export async function startSelection(platform: Platform): Promise<void> {
  const { store, lifecycle, config } = platform;
  await migrate(store.db, "selection", migrations);

  const sweep = (): Promise<void> => deleteExpired(store.db.withTables(), expiryCutoff(config));
  await sweep();
  lifecycle.every(SWEEP_MS, "delete expired sessions", sweep);

  const meaning = new Meaning(platform);
  const live = await Live.start(platform, meaning);
  const sessions = new Sessions(platform, live);
  const counts = new Counts(platform);
  await platform.serve("selection", {
    ...selectHandlers(platform, { live, meaning, sessions, counts }),
    ...searchHandlers(platform, live, meaning),
    ...readingHandlers(platform, live),
    ...sessionHandlers(live, sessions),
    ...defaultsHandlers(platform, live),
    ...replayHandlers(platform, live, meaning),
    listSelectionCounts: ({ name }, { tenant }) => counts.list(tenant, name),
  });
}
