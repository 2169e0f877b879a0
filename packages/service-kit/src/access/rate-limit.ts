import { Problem } from "@skillplane/contracts";
import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;
/** A client that is forgotten starts afresh, so memory is bounded at no cost to anyone else. */
const MAX_CLIENTS = 50_000;

/** A token bucket for each client. It holds a minute's allowance, and refills evenly. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #what: string;
  readonly #buckets = new LRUCache<string, { left: number; at: number }>({
    maxSize: MAX_CLIENTS,
    sizeCalculation: () => 1,
  });

  /** `what` completes "the limit of 10 …". */
  constructor(perMinute: number, what: string) {
    this.#perMinute = perMinute;
    this.#what = what;
  }

  /** Counts one use. A refused one costs nothing, so waiting as told is always enough. */
  take(client: string, now: number = performance.now()): Problem | undefined {
    let bucket = this.#buckets.get(client);
    if (!bucket) {
      bucket = { left: this.#perMinute, at: now };
      this.#buckets.set(client, bucket);
    }
    const refill = ((now - bucket.at) * this.#perMinute) / MINUTE_MS;
    bucket.left = Math.min(this.#perMinute, bucket.left + refill);
    bucket.at = now;
    if (bucket.left < 1) return this.#refusal(1 - bucket.left);
    bucket.left -= 1;
    return undefined;
  }

  #refusal(missing: number): Problem {
    const retryAfter = Math.ceil((missing * 60) / this.#perMinute);
    const limit = `${this.#perMinute} ${this.#what}`;
    const detail = `The limit of ${limit} is reached. Try again in ${retryAfter} s.`;
    return new Problem("rate_limited", detail, { retryAfter });
  }
}
