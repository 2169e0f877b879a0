import { setTimeout as sleep } from "node:timers/promises";
import { isProblem } from "@skillplane/contracts";

/**
 * Waits and retries when a call to another service is rate limited, for up to `timeoutMs`. A long
 * request such as an import then slows down, instead of failing halfway.
 */
export async function retryWhileRateLimited<T>(
  timeoutMs: number,
  call: () => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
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
