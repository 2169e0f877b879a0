import type { Logger } from "./logger.ts";

/** What a process must undo when it stops. The last thing started is the first stopped. */
export class Lifecycle {
  readonly #steps: (() => unknown)[] = [];
  readonly #logger: Logger;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  onStop(step: () => unknown): void {
    this.#steps.push(step);
  }

  /** Repeats a task until the stop. Runs never overlap, and a failure is only logged. */
  every(milliseconds: number, name: string, task: () => Promise<unknown>): void {
    let running: Promise<unknown> | undefined;
    const timer = setInterval(() => {
      running ??= task()
        .catch((err: unknown) => this.#logger.warn({ err }, `could not ${name}`))
        .finally(() => {
          running = undefined;
        });
    }, milliseconds);
    this.onStop(() => {
      clearInterval(timer);
      return running;
    });
  }

  async stop(): Promise<void> {
    for (let step = this.#steps.pop(); step; step = this.#steps.pop()) {
      try {
        await step();
      } catch (err) {
        this.#logger.warn({ err }, "a step of the stop failed");
      }
    }
  }
}
