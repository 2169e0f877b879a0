import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Problem } from "@skillplane/contracts";
import { isInLog, type Store } from "@skillplane/event-store";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { fromCursor, toCursor } from "../maintenance/cursor.ts";
import { checkNoPurgeSince } from "../purge/during-backup.ts";
import { countedAs, FORMAT, FORMAT_VERSION, logName } from "./format.ts";
import { beginBackup, progress, readPage } from "./sections.ts";

const compress = promisify(gzip);

export function backupHandlers(platform: Platform): Handlers<"readBackup"> {
  const { store } = platform;
  return {
    readBackup: async ({ cursor }, caller) => {
      const state = cursor ? fromCursor(progress, cursor) : await beginBackup(store);
      const { snapshot, counts } = state;
      const {
        entries,
        damaged = [],
        next,
      } = await readPage(platform, caller, state).finally(() => refuseIfRewound(store, snapshot));
      if (!next) await checkNoPurgeSince(store.log, snapshot.log);
      for (const { kind } of entries) counts[countedAs[kind]]++;

      const first = cursor
        ? []
        : [{ format: FORMAT, version: FORMAT_VERSION, time: snapshot.time }];
      const last = next ? [] : [{ kind: "end", ...counts }];
      const lines = [...first, ...entries, ...last].map((line) => `${JSON.stringify(line)}\n`);
      return {
        // Gzip members, one after another, are a gzip file.
        data: (await compress(lines.join(""))).toString("base64"),
        counts,
        damaged,
        nextCursor: next && toCursor({ snapshot, counts, sectionCursor: next }),
      };
    },
  };
}

/**
 * Fails the backup if the store went back while it was read: the pages so far may hold lost events,
 * whose files the later pages would lack.
 */
async function refuseIfRewound(
  store: Store,
  snapshot: Record<"log" | "executionLog", string>,
): Promise<void> {
  for (const log of logName.options) {
    if (await isInLog(store[log], snapshot[log])) continue;
    throw new Problem("stale", "The store went back during this backup. Start the backup again.");
  }
}
