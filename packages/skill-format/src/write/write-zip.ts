import { constants } from "node:fs";
import { type Zippable, zipSync } from "fflate";
import { checkPaths } from "../files/paths.ts";
import { modeOf, type SkillFile, sortedByPath } from "../files/skill-file.ts";

const UNIX = 3;
/** Noon on 1 January 2000, as a ZIP's directory holds it. */
const EXPORT_TIME = { date: (20 << 9) | (1 << 5) | 1, time: 12 << 11 };

/** Whether an entry of a ZIP has the fixed time that `writeZip` gives to all. */
export function isExportTime(
  entry: Record<"lastModifiedDate" | "lastModifiedTime", number>,
): boolean {
  return entry.lastModifiedDate === EXPORT_TIME.date && entry.lastModifiedTime === EXPORT_TIME.time;
}

/** The same files always give the same bytes. With `folder`, they sit inside that folder. */
export function writeZip(files: SkillFile[], options: { folder?: string } = {}): Uint8Array {
  checkPaths(files.map((file) => file.path));
  if (options.folder !== undefined) checkPaths([options.folder]);
  const prefix = options.folder === undefined ? "" : `${options.folder}/`;
  // With no prototype, `__proto__` is a name like any other. Integer-like names go first, always.
  const entries: Zippable = Object.create(null);
  for (const file of sortedByPath(files)) {
    const attrs = ((constants.S_IFREG | modeOf(file)) << 16) >>> 0;
    entries[prefix + file.path] = [file.bytes, { os: UNIX, attrs }];
  }
  // ZIP stores local time, so a local date gives the same bytes in every zone.
  return zipSync(entries, { mtime: new Date(2000, 0, 1, 12) });
}
