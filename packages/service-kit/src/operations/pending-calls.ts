import { Problem } from "@skillplane/contracts";

/** Leaves the other steps of a stop five of its twenty seconds. */
const STOP_WAIT_MS = 15_000;

/**
 * A process's unanswered calls to other services. A call to a replica that has died ends only at
 * its timeout, which is longer than a stop may take.
 */
export class PendingCalls {
  readonly #rejecters = new Set<(problem: Problem) => void>();

  track<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#rejecters.add(reject);
      call.then(resolve, reject).finally(() => this.#rejecters.delete(reject));
    });
  }

  /** Waits for a service to finish its requests. If that takes too long, their calls fail. */
  async limitDrain(draining: Promise<void>): Promise<void> {
    const timer = setTimeout(() => {
      const problem = new Problem("unavailable", "The service is stopping. Try again.");
      for (const reject of this.#rejecters) reject(problem);
    }, STOP_WAIT_MS);
    await draining.finally(() => clearTimeout(timer));
  }
}
