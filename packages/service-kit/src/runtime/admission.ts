import { formatBytes, limits, Problem } from "@skillplane/contracts";

/**
 * Requests up to this size are not counted against the limit on bytes. The limit on the number of
 * requests already bounds their memory, and so they still get in while large ones fill that limit.
 */
const SMALL_BYTES = 64 * 1024;

/**
 * Reserves memory for a request. Call it with the total that the request is about to need. It
 * throws the problem `unavailable` if the tenant or the process has too many bytes in flight.
 */
export type ReserveBytes = (bytes: number) => void;

/** The requests in flight for one tenant, or for the whole process. */
interface Load {
  requests: number;
  bytes: number;
  /** Its limits are this many times those of one tenant. */
  allowances: number;
  whose: string;
}

/**
 * Admission control: limits the requests and bytes in flight, for each tenant and for the process.
 * What does not fit is refused at once, since a queue would only grow. One tenant's limit is a
 * fraction of the process's, so no tenant can shut the others out.
 */
export class Admission {
  readonly #who: string;
  readonly #maxRequests: number;
  readonly #unit: string;
  readonly #byTenant = new Map<string, Load>();
  readonly #total = noLoad(limits.tenantsAtFullLoad, "all tenants");

  /**
   * `who` starts a refusal, as in "The registry service". `maxRequests` is for one tenant, and
   * `unit` is what a refusal calls them.
   */
  constructor(who: string, maxRequests: number = limits.requestsInFlight, unit = "requests") {
    this.#who = who;
    this.#maxRequests = maxRequests;
    this.#unit = unit;
  }

  /** The tenant must come from a checked token, or a stranger could spend its allowance. */
  async run<T>(tenant: string, work: (reserve: ReserveBytes) => Promise<T>): Promise<T> {
    const own = this.#byTenant.get(tenant) ?? noLoad(1, "this tenant");
    this.#byTenant.set(tenant, own);
    const loads = [own, this.#total];
    for (const load of loads) this.#checkRequests(load);

    let reserved = 0;
    for (const load of loads) load.requests++;
    try {
      return await work((bytes) => {
        if (bytes <= Math.max(reserved, SMALL_BYTES)) return;
        for (const load of loads) this.#checkBytes(load, reserved, bytes);
        for (const load of loads) load.bytes += bytes - reserved;
        reserved = bytes;
      });
    } finally {
      for (const load of loads) {
        load.requests--;
        load.bytes -= reserved;
      }
    }
  }

  #checkRequests(load: Load): void {
    const limit = load.allowances * this.#maxRequests;
    if (load.requests >= limit) throw this.#overloaded(`${limit} ${this.#unit}`, load);
  }

  #checkBytes(load: Load, reserved: number, wanted: number): void {
    const limit = load.allowances * limits.bytesInFlight;
    const others = load.bytes - reserved;
    // A request that is alone always fits, or it could never be answered.
    if (others > 0 && others + wanted > limit) throw this.#overloaded(formatBytes(limit), load);
  }

  #overloaded(limit: string, { whose }: Load): Problem {
    const detail = `${this.#who} is overloaded: it is at its limit of ${limit} in flight for ${whose}. Try again.`;
    return new Problem("unavailable", detail, { retryAfter: 1 });
  }
}

function noLoad(allowances: number, whose: string): Load {
  return { requests: 0, bytes: 0, allowances, whose };
}
