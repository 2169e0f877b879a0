import { repeat } from "@skillplane/event-store";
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

  /** Repeats a task until the process stops. Runs never overlap, and a failure is only logged. */
  every(milliseconds: number, name: string, task: () => Promise<unknown>): void {
    const warn = (err: unknown): void => this.#logger.warn({ err }, `could not ${name}`);
    this.onStop(repeat(milliseconds, task, warn));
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
