import { formatBytes, limits, Problem } from "@skillplane/contracts";

/** Their number bounds what requests this small hold, so large ones never crowd them out. */
const SMALL_BYTES = 64 * 1024;

/** Says how many bytes a request is about to hold in all. Throws if there is no room for them. */
export type Hold = (bytes: number) => void;

/** Bounds work in flight. What does not fit is refused at once, since a queue would only grow. */
export class Admission {
  readonly #who: string;
  readonly #maxRequests: number;
  #requests = 0;
  #bytes = 0;

  /** `who` starts a refusal, as in "The registry service". */
  constructor(who: string, maxRequests: number = limits.requestsInFlight) {
    this.#who = who;
    this.#maxRequests = maxRequests;
  }

  async run<T>(work: (hold: Hold) => Promise<T>): Promise<T> {
    if (this.#requests >= this.#maxRequests)
      throw this.#overloaded(`${this.#maxRequests} requests`);
    let held = 0;
    this.#requests++;
    try {
      return await work((bytes) => {
        if (bytes <= Math.max(held, SMALL_BYTES)) return;
        const others = this.#bytes - held;
        // A request that is alone always fits, or it could never be answered.
        if (others > 0 && others + bytes > limits.bytesInFlight) {
          throw this.#overloaded(formatBytes(limits.bytesInFlight));
        }
        held = bytes;
        this.#bytes = others + bytes;
      });
    } finally {
      this.#requests--;
      this.#bytes -= held;
    }
  }

  #overloaded(limit: string): Problem {
    const detail = `${this.#who} is overloaded: it is at its limit of ${limit} in flight. Try again.`;
    return new Problem("unavailable", detail, { retryAfter: 1 });
  }
}
