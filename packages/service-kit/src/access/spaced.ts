import { setTimeout as sleep } from "node:timers/promises";

/** Starts the work at most once in each pause. A caller joins a run that begins after its call. */
export function spaced(pauseMs: number, work: () => Promise<void>): () => Promise<void> {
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
