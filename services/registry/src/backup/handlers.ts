import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Store } from "@skillplane/event-store";
import type { Handlers } from "@skillplane/service-kit";
import { fromCursor, toCursor } from "../upkeep/cursor.ts";
import { countedAs, FORMAT, FORMAT_VERSION } from "./format.ts";
import { beginBackup, progress, readPage } from "./sections.ts";

const compress = promisify(gzip);

export function backupHandlers(store: Store): Handlers<"readBackup"> {
  return {
    readBackup: async ({ cursor }) => {
      const state = cursor ? fromCursor(progress, cursor) : await beginBackup(store);
      const { cut, counts } = state;
      const { entries, damaged = [], next } = await readPage(store, state);
      for (const { kind } of entries) counts[countedAs[kind]]++;

      const first = cursor ? [] : [{ format: FORMAT, version: FORMAT_VERSION, time: cut.time }];
      const last = next ? [] : [{ kind: "end", ...counts }];
      const lines = [...first, ...entries, ...last].map((line) => `${JSON.stringify(line)}\n`);
      return {
        // Gzip members, one after another, are a gzip file.
        data: (await compress(lines.join(""))).toString("base64"),
        counts,
        damaged,
        nextCursor: next && toCursor({ cut, counts, place: next }),
      };
    },
  };
}
