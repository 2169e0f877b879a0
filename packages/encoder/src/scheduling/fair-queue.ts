/** A queue for each tenant, served in turn, so that a tenant with much to do delays mostly itself. */
export class FairQueue<Item extends { tenant: string }> {
  /** In the order of their turns. None is empty. */
  readonly #queues = new Map<string, Set<Item>>();

  get isEmpty(): boolean {
    return this.#queues.size === 0;
  }

  add(item: Item): void {
    const queue = this.#queues.get(item.tenant) ?? new Set();
    this.#queues.set(item.tenant, queue.add(item));
  }

  take(): Item | undefined {
    const [queue] = this.#queues.values();
    const [item] = queue ?? [];
    if (!queue || !item) return undefined;
    queue.delete(item);
    this.#queues.delete(item.tenant);
    if (queue.size > 0) this.#queues.set(item.tenant, queue);
    return item;
  }

  remove(item: Item): void {
    const queue = this.#queues.get(item.tenant);
    queue?.delete(item);
    if (queue?.size === 0) this.#queues.delete(item.tenant);
  }

  /** The items that would be taken before one that this tenant added now. */
  *ahead(tenant: string): Generator<Item> {
    // The tenants before this one in the rotation get one turn more than those after it.
    let turns = (this.#queues.get(tenant)?.size ?? 0) + 1;
    for (const [owner, queue] of this.#queues) {
      if (owner === tenant) turns--;
      let taken = 0;
      for (const item of queue) {
        if (taken++ >= turns) break;
        yield item;
      }
    }
  }
}
