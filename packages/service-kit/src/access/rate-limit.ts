import { Problem } from "@skillplane/contracts";
import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;
/** Past this many, the least recent client is forgotten. That only gives it a full allowance again. */
const MAX_CLIENTS = 50_000;

/** A token bucket for each client. It holds a minute's allowance, and refills evenly. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #what: string;
  readonly #buckets = new LRUCache<string, { left: number; at: number }>({
    maxSize: MAX_CLIENTS,
    sizeCalculation: () => 1,
  });

  /** `what` names the thing counted, for the refusal: "The limit of 10 <what> is reached". */
  constructor(perMinute: number, what: string) {
    this.#perMinute = perMinute;
    this.#what = what;
  }

  /** Counts one use. A refused use is not counted, so waiting for `retryAfter` always suffices. */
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
