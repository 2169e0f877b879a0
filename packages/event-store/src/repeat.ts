import { setTimeout as sleep } from "node:timers/promises";

/**
 * Runs a task again and again with a pause between runs, without keeping the process alive.
 * Returns a function that stops it and waits for a run in progress.
 */
export function repeat(
  pauseMs: number,
  task: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const pause = (): Promise<boolean> =>
    sleep(pauseMs, true, { ref: false, signal: stopping.signal }).catch(() => false);

  async function loop(): Promise<void> {
    while (await pause()) await task().catch(onError);
  }

  const ended = loop();
  return () => {
    stopping.abort();
    return ended;
  };
}
