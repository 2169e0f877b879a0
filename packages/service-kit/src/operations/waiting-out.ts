import { setTimeout as sleep } from "node:timers/promises";
import { isProblem } from "@skillplane/contracts";

/** A request that is under way, such as an import, slows down at a rate limit instead of failing. */
export async function waitingOutLimits<T>(patienceMs: number, call: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + patienceMs;
  while (true) {
    try {
      return await call();
    } catch (error) {
      if (!isProblem(error, "rate_limited")) throw error;
      const waitMs = Number(error.extensions.retryAfter) * 1000;
      if (Date.now() + waitMs > deadline) throw error;
      await sleep(waitMs);
    }
  }
}
