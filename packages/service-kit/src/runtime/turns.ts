import pLimit, { type LimitFunction } from "p-limit";

/**
 * Runs each tenant's tasks one at a time, and a few tenants' at once. A tenant has one place in
 * the shared queue, so however many tasks it has, another tenant waits for one of them at most.
 */
export class Turns {
  readonly #shared: LimitFunction;
  readonly #byTenant = new Map<string, LimitFunction>();

  constructor(tenantsAtOnce: number) {
    this.#shared = pLimit(tenantsAtOnce);
  }

  take<T>(tenant: string, task: () => Promise<T>): Promise<T> {
    const own = this.#byTenant.get(tenant) ?? pLimit(1);
    this.#byTenant.set(tenant, own);
    return own(() => this.#shared(task));
  }
}
