import { setTimeout as sleep } from "node:timers/promises";
import { outageProblem } from "@skillplane/event-store";
import type { Logger } from "./logger.ts";

const RETRY_MS = 1000;

/**
 * Retries a start-up step while a server that it needs is unavailable. Any other failure, such as a
 * wrong password, is thrown. The reason passed to `onWait` names no host, so it is safe to show.
 */
export async function retryWhileUnavailable<T>(
  step: () => Promise<T>,
  logger: Logger,
  onWait: (reason: string) => void,
): Promise<T> {
  let logged: string | undefined;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      const reason = outageProblem(error)?.message;
      if (reason === undefined) throw error;
      onWait(reason);
      if (reason !== logged) {
        logger.warn({ err: (error as Error).cause ?? error }, `Waiting to start. ${reason}`);
      }
      logged = reason;
    }
    await sleep(RETRY_MS);
  }
}
