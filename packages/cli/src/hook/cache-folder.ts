import { readdir, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { encoderSettings } from "@skillplane/encoder";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 30 * DAY_MS;

export function cacheFolder(part: "skills" | "conversations"): string {
  return join(encoderSettings(process.env).cacheFolder, part);
}

/** Claude Code asks before it reads outside the project, unless its settings allow this rule. */
export function skillCacheReadRule(): string {
  const folder = cacheFolder("skills");
  const fromHome = relative(homedir(), folder);
  const isInHome = !fromHome.startsWith("..") && !isAbsolute(fromHome);
  // In a rule, a single slash at the start would mean the project's root.
  const path = isInHome ? `~/${fromHome}` : `/${folder}`;
  return `Read(${path.replaceAll(sep, "/")}/**)`;
}

export interface CacheLimits {
  entries: number;
  bytes?: number;
  sizeOf?(path: string): Promise<number>;
}

/** Removes the entries that were not used for 30 days, and the least recent ones past a limit. */
export async function prune(folder: string, limits: CacheLimits): Promise<void> {
  const { bytes = Number.POSITIVE_INFINITY, sizeOf } = limits;
  const entries = await Promise.all(
    (await readdir(folder)).map(async (name) => {
      const path = join(folder, name);
      // Another hook may be pruning too.
      const stats = await stat(path).catch(() => undefined);
      return { path, usedAt: stats?.mtimeMs ?? 0, size: (await sizeOf?.(path)) ?? 0 };
    }),
  );
  entries.sort((a, b) => b.usedAt - a.usedAt);

  let total = 0;
  for (const [place, { path, usedAt, size }] of entries.entries()) {
    total += size;
    const isKept = place < limits.entries && total <= bytes && Date.now() - usedAt < KEPT_MS;
    if (!isKept) await rm(path, { recursive: true, force: true });
  }
}
