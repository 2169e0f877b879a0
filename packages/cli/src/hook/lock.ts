import { mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const TRIES = 50;
const PAUSE_MS = 10;

/**
 * Keeps two hooks from doing a short piece of work at once. A turn must not wait on a hook that was
 * killed, or fail for a cache that cannot be written, so in those cases the work is done regardless.
 */
export async function withBestEffortLock<Result>(
  lock: string,
  work: () => Promise<Result>,
): Promise<Result> {
  for (let tries = 0; tries < TRIES && (await isHeldByAnother(lock)); tries++) {
    await sleep(PAUSE_MS);
  }
  try {
    return await work();
  } finally {
    await rm(lock, { recursive: true }).catch(() => undefined);
  }
}

/** Takes the lock if it is free. */
async function isHeldByAnother(lock: string): Promise<boolean> {
  try {
    await mkdir(dirname(lock), { recursive: true, mode: 0o700 });
    await mkdir(lock);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EEXIST";
  }
}
