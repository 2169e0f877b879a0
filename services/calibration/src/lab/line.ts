import { limits, Problem } from "@skillplane/contracts";

interface Waiting {
  tenant: string;
  topic: string | undefined;
  turn(): Promise<void>;
  refuse(problem: Problem): void;
}

/** Runs tasks one at a time, in order, and lets only so many of a tenant's wait. */
export class Line {
  readonly #waiting: Waiting[] = [];
  #isBusy = false;

  /** A task takes the place of one on the same topic that still waits. */
  join<Result>(tenant: string, task: () => Promise<Result>, topic?: string): Promise<Result> {
    return new Promise((resolve, refuse) => {
      const own = this.#waiting.filter((other) => other.tenant === tenant);
      const older = own.find((other) => topic !== undefined && other.topic === topic);
      const newer = { tenant, topic, refuse, turn: () => task().then(resolve, refuse) };
      if (older) {
        older.refuse(new Problem("superseded", "Your newer request took this one's place."));
        this.#waiting[this.#waiting.indexOf(older)] = newer;
      } else if (own.length < limits.waitingTrialsPerTenant) {
        this.#waiting.push(newer);
      } else {
        const detail = `${own.length} previews, runs and overlap searches already wait. Try again.`;
        refuse(new Problem("unavailable", detail, { retryAfter: 1 }));
      }
      if (!this.#isBusy) void this.#serve();
    });
  }

  async #serve(): Promise<void> {
    this.#isBusy = true;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) await next.turn();
    this.#isBusy = false;
  }
}
