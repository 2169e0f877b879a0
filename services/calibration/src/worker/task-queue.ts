import { limits, Problem } from "@skillplane/contracts";

interface QueuedTask {
  topic: string | undefined;
  run(): Promise<void>;
  refuse(problem: Problem): void;
}

/**
 * Runs each tenant's tasks one at a time, in order, and lets only so many wait. No tenant waits for
 * another's task, which may itself be waiting minutes for its first vectors.
 */
export class TaskQueue {
  /** A tenant has an entry while one of its tasks runs. */
  readonly #waiting = new Map<string, QueuedTask[]>();

  /** A task takes the place of one on the same topic that still waits. */
  enqueue<Result>(tenant: string, task: () => Promise<Result>, topic?: string): Promise<Result> {
    return new Promise((resolve, refuse) => {
      const newer = { topic, refuse, run: () => task().then(resolve, refuse) };
      const waiting = this.#waiting.get(tenant);
      const older = waiting?.find((other) => topic !== undefined && other.topic === topic);
      if (!waiting) {
        void this.#drain(tenant, [newer]);
      } else if (older) {
        older.refuse(new Problem("superseded", "Your newer request took this one's place."));
        waiting[waiting.indexOf(older)] = newer;
      } else if (waiting.length < limits.waitingTrialsPerTenant) {
        waiting.push(newer);
      } else {
        const detail = `${waiting.length} previews, runs and overlap searches already wait. Try again.`;
        refuse(new Problem("unavailable", detail, { retryAfter: 1 }));
      }
    });
  }

  async #drain(tenant: string, waiting: QueuedTask[]): Promise<void> {
    this.#waiting.set(tenant, waiting);
    for (let next = waiting.shift(); next; next = waiting.shift()) await next.run();
    this.#waiting.delete(tenant);
  }
}
