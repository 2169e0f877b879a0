// A Git checkout may change line ends and exec bits, as on Windows. These functions compare a
// folder with a skill's files, and ignore those two differences.

import { chmod, lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type FileEntry, limits } from "@skillplane/contracts";
import { digestOf, entryOf } from "../files/digest.ts";
import { isExecutable, type SkillFile } from "../files/skill-file.ts";
import { ignoreMissing } from "../system-errors.ts";
import { asBuffer } from "../text.ts";
import { obstacleTo, pathsIn } from "./on-disk.ts";

/** CRLF at most doubles a text. */
const MAX_CHECKOUT_BYTES = 2 * limits.skillBytes;

/** A digest that every checkout of these files has. Lock files hold it, so it must not change. */
export function checkoutDigest(files: SkillFile[]): string {
  return digestOf(
    files.map(({ path, bytes }) => entryOf({ path, bytes: withLf(bytes), executable: false })),
  );
}

/** Whether the folder holds a checkout of this file. A link does not count, wherever it leads. */
export async function holdsCheckout(directory: string, file: SkillFile): Promise<boolean> {
  if ((await obstacleTo(directory, file.path)) !== file.path) return false;
  const path = join(directory, file.path);
  const stats = await lstat(path);
  if (!stats.isFile() || stats.size > 2 * file.bytes.length) return false;
  return withLf(await readFile(path)).equals(withLf(file.bytes));
}

/**
 * A folder's files, without by-products such as `__pycache__`. Undefined if it is absent, or holds
 * what no version does: a link, a `.git`, or too much.
 */
export async function readCheckout(directory: string): Promise<SkillFile[] | undefined> {
  if (!(await lstat(directory).catch(ignoreMissing))?.isDirectory()) return undefined;
  const paths = await pathsIn(directory);
  if (paths.length > limits.filesPerSkill) return undefined;
  const files: SkillFile[] = [];
  let size = 0;
  for (const path of paths) {
    const stats = await lstat(join(directory, path));
    size += stats.size;
    if (!stats.isFile() || size > MAX_CHECKOUT_BYTES) return undefined;
    const bytes = await readFile(join(directory, path));
    files.push({ path, bytes, executable: isExecutable(stats.mode) });
  }
  return files;
}

/** Lets the scripts run again that lost their exec bit on the way through Windows. */
export async function restoreExecBits(directory: string, entries: FileEntry[]): Promise<void> {
  for (const { path } of entries.filter(({ executable }) => executable)) {
    const stats = await lstat(join(directory, path)).catch(ignoreMissing);
    if (!stats?.isFile() || isExecutable(stats.mode)) continue;
    // Whoever may read it may run it.
    await chmod(join(directory, path), stats.mode | ((stats.mode & 0o444) >> 2));
  }
}

/** As for Git, a file is text unless it holds a NUL. Latin-1 keeps every other byte as it is. */
function withLf(bytes: Uint8Array): Buffer {
  const buffer = asBuffer(bytes);
  if (buffer.includes(0) || !buffer.includes("\r\n")) return buffer;
  return Buffer.from(buffer.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}
