import { type Platform, within } from "@skillplane/service-kit";
import type { KeyQueue } from "./backends.ts";

const LOOK_MS = 200;
const OFFER_AGAIN_MS = 3000;
const QUEUE_WAIT_MS = 5000;

/** Work that the log says is outstanding. */
export interface Backlog {
  name: string;
  /** One key for each piece of work that is due. No key holds a colon. */
  due(): string[];
  /** May be run twice for one key, even at once. The signal says that the process is stopping. */
  work(key: string, stopping: AbortSignal): Promise<void>;
}

/**
 * Offers what is due to BullMQ until the log says that it is done, so a job that the queue lost,
 * or that failed, comes again.
 */
export function workOff(platform: Platform, backlog: Backlog): void {
  const { lifecycle, logger } = platform;
  const stopping = new AbortController();
  const running = new Set<Promise<void>>();
  let offeredAt = new Map<string, number>();
  let queue: KeyQueue | undefined;

  async function work(key: string): Promise<void> {
    if (stopping.signal.aborted) return;
    const done = backlog.work(key, stopping.signal).catch((err: unknown) => {
      if (!stopping.signal.aborted) logger.warn({ err, key }, "work failed, and will be retried");
    });
    running.add(done);
    await done;
    running.delete(done);
  }

  async function offer(): Promise<void> {
    const now = Date.now();
    const due = backlog.due();
    const keys = due.filter((key) => now - (offeredAt.get(key) ?? 0) >= OFFER_AGAIN_MS);
    offeredAt = new Map(due.map((key) => [key, offeredAt.get(key) ?? 0]));
    if (keys.length === 0) return;
    for (const key of keys) offeredAt.set(key, now);

    // Every replica sees the first work fall due, so none loads BullMQ before it is needed.
    const { openQueue } = await import("./backends.ts");
    queue ??= await openQueue(platform, backlog.name, work);
    await within(QUEUE_WAIT_MS, queue.add(keys));
  }

  lifecycle.onStop(async () => {
    stopping.abort();
    await Promise.all(running);
    if (queue) await within(QUEUE_WAIT_MS, queue.close());
  });
  lifecycle.every(LOOK_MS, `reach the queue of ${backlog.name}`, offer);
}
