import { setTimeout as sleep } from "node:timers/promises";

/**
 * Throttles `work` to one start in each `pauseMs`. Callers in between share the next run, so each
 * waits for a run that began after its own call.
 */
export function throttle(pauseMs: number, work: () => Promise<void>): () => Promise<void> {
  let next: Promise<void> | undefined;
  let earliest = 0;
  return () => {
    next ??= sleep(Math.max(0, earliest - performance.now())).then(() => {
      next = undefined;
      earliest = performance.now() + pauseMs;
      return work();
    });
    return next;
  };
}
