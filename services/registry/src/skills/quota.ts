import type { Catalogues } from "@skillplane/catalogue";
import { Problem } from "@skillplane/contracts";

/** Limits each tenant's skills, counting those being created that the fold has yet to see. */
export class Quota {
  readonly #catalogues: Catalogues;
  readonly #limit: number;
  readonly #pendingByTenant = new Map<string, Set<string>>();

  constructor(catalogues: Catalogues, limit: number) {
    this.#catalogues = catalogues;
    this.#limit = limit;
  }

  /** Takes a place for a new skill, and returns the way to give it back. */
  reserve(tenant: string, name: string): () => void {
    const { skills } = this.#catalogues.of(tenant);
    const pending = this.#pendingByTenant.get(tenant) ?? new Set();
    this.#pendingByTenant.set(tenant, pending);
    for (const other of pending) if (skills.has(other)) pending.delete(other);

    if (skills.size + pending.size >= this.#limit) {
      throw new Problem(
        "limit_exceeded",
        `The tenant has reached its limit of ${this.#limit} skills (SKILLPLANE_MAX_SKILLS).`,
        { name },
      );
    }
    pending.add(name);
    return () => pending.delete(name);
  }
}
