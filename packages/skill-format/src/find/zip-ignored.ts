import { join, posix, resolve } from "node:path";
import { gitignoreMatcher } from "../git/gitignore.ts";
import { isExportTime } from "../write/write-zip.ts";
import { commentOf, readZipDirectory } from "./zip-directory.ts";
import { readEntry, type ZipEntry } from "./zip-entry.ts";

const MAX_GITIGNORE_BYTES = 1024 * 1024;
/** `git archive`, and so a host's "Download ZIP", writes the commit's id as the ZIP's comment. */
const COMMIT_ID = /^([\da-f]{40}|[\da-f]{64})$/;

/** Without what the ZIP's own `.gitignore` files match, as when its unpacked tree is searched. */
export async function withoutIgnored(zip: Buffer, entries: ZipEntry[]): Promise<ZipEntry[]> {
  const gitignores = entries.filter(({ path }) => posix.basename(path) === ".gitignore");
  if (gitignores.length === 0 || (await holdsOnlyChosenFiles(zip))) return entries;

  const top = resolve("/");
  const texts = new Map<string, string>();
  for (const entry of gitignores) {
    if (entry.record.uncompressedSize > MAX_GITIGNORE_BYTES) continue;
    // One that cannot be read is reported with the skill that holds it.
    const file = await readEntry(zip, entry).catch(() => undefined);
    texts.set(join(top, entry.path), Buffer.from(file?.bytes ?? []).toString());
  }
  const matches = gitignoreMatcher(top, top, (path) => texts.get(path) ?? "");
  return entries.filter(({ path }) => {
    const names = path.split("/");
    return !names.some((_, depth) =>
      matches(join(top, ...names.slice(0, depth + 1)), depth < names.length - 1),
    );
  });
}

/** Whether this is a commit or an export, whose files count even if a pattern matches them. */
async function holdsOnlyChosenFiles(zip: Buffer): Promise<boolean> {
  if (COMMIT_ID.test(commentOf(zip))) return true;
  return (await readZipDirectory(zip)).every(isExportTime);
}
