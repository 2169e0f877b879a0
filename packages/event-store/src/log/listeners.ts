import type { StoreLogger } from "../logger.ts";

export class Listeners {
  readonly #listeners = new Set<() => void>();
  readonly #logger: StoreLogger;

  constructor(logger: StoreLogger) {
    this.#logger = logger;
  }

  add(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  announce(): void {
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        // The events are committed, so their writers must not hear of a failure.
        this.#logger.error({ err: error }, "A listener to the log failed");
      }
    }
  }
}
