import { dirname, join, posix, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { Problem } from "@skillplane/contracts";
import { isJunk } from "../files/paths.ts";
import { tooLarge } from "../files/sizes.ts";
import { gitignoreMatcher } from "../git/gitignore.ts";
import { isExportTime } from "../write/write-zip.ts";
import { commentOf, readZipDirectory } from "./zip-directory.ts";
import { readEntry, type ZipEntry } from "./zip-entry.ts";

/** Over all of a ZIP's `.gitignore` files. */
const MAX_GITIGNORE_BYTES = 1024 * 1024;
/** Patterns become regular expressions, so their size does not bound the time that they take. */
const MAX_MATCHING_MS = 10_000;
const FIX = "Unpack the ZIP and import the folder.";
/** `git archive`, and so a host's "Download ZIP", writes the commit's id as the ZIP's comment. */
const COMMIT_ID = /^([\da-f]{40}|[\da-f]{64})$/;

/** Without what the ZIP's own `.gitignore` files match, as when its unpacked tree is searched. */
export async function withoutIgnored(zip: Buffer, all: ZipEntry[]): Promise<ZipEntry[]> {
  const entries = all.filter(({ path }) => !isJunk(path));
  const gitignores = entries.filter(({ path }) => posix.basename(path) === ".gitignore");
  if (gitignores.length === 0 || (await holdsOnlyChosenFiles(zip))) return entries;
  const bytes = gitignores.reduce((sum, { record }) => sum + record.uncompressedSize, 0);
  if (bytes > MAX_GITIGNORE_BYTES) {
    throw tooLarge("The text of the ZIP's .gitignore files", MAX_GITIGNORE_BYTES, FIX);
  }

  const top = resolve("/");
  const texts = new Map<string, string>();
  for (const entry of gitignores) {
    // One that cannot be read is reported with the skill that holds it.
    const file = await readEntry(zip, entry).catch(() => undefined);
    texts.set(join(top, entry.path), Buffer.from(file?.bytes ?? []).toString());
  }
  const matches = gitignoreMatcher(top, top, (path) => texts.get(path) ?? "");
  const folders = new Map<string, boolean>([[top, false]]);
  function isInIgnoredFolder(path: string): boolean {
    const folder = dirname(path);
    const isIgnored = folders.get(folder) ?? (isInIgnoredFolder(folder) || matches(folder, true));
    folders.set(folder, isIgnored);
    return isIgnored;
  }
  const isKept = (path: string): boolean => !isInIgnoredFolder(path) && !matches(path, false);
  return withinLimits(() => entries.filter(({ path }) => isKept(join(top, path))));
}

function withinLimits<Result>(match: () => Result): Result {
  try {
    return runInNewContext("match()", { match }, { timeout: MAX_MATCHING_MS });
  } catch (error) {
    const isLate = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    // Folders that nest thousands deep overflow the stack.
    if (!isLate && !(error instanceof RangeError)) throw error;
    throw new Problem("limit_exceeded", `The ZIP's .gitignore files take too much work. ${FIX}`);
  }
}

/** Whether this is a commit or an export, whose files count even if a pattern matches them. */
async function holdsOnlyChosenFiles(zip: Buffer): Promise<boolean> {
  if (COMMIT_ID.test(commentOf(zip))) return true;
  return (await readZipDirectory(zip)).every(isExportTime);
}
