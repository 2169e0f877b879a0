import pLimit, { type LimitFunction } from "p-limit";

/**
 * A concurrency limit that is fair among tenants. It runs each tenant's tasks one at a time, and a few tenants'
 * at once. A tenant has at most one task in the shared queue, so its backlog never delays another
 * tenant by more than that one task.
 */
export class FairLimiter {
  readonly #shared: LimitFunction;
  readonly #byTenant = new Map<string, LimitFunction>();

  constructor(tenantsAtOnce: number) {
    this.#shared = pLimit(tenantsAtOnce);
  }

  run<T>(tenant: string, task: () => Promise<T>): Promise<T> {
    const own = this.#byTenant.get(tenant) ?? pLimit(1);
    this.#byTenant.set(tenant, own);
    return own(() => this.#shared(task));
  }
}
