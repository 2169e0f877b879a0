import type { Catalogues } from "@skillplane/catalogue";
import { Problem } from "@skillplane/contracts";

/** Limits each tenant's number of skills, counting new ones that are not in the catalogue yet. */
export class Quota {
  readonly #catalogues: Catalogues;
  readonly #limit: number;
  readonly #pendingByTenant = new Map<string, Set<string>>();

  constructor(catalogues: Catalogues, limit: number) {
    this.#catalogues = catalogues;
    this.#limit = limit;
  }

  /** Reserves room for a new skill, and returns a function that cancels the reservation. */
  reserve(tenant: string, name: string): () => void {
    const { skills } = this.#catalogues.of(tenant);
    const pending = this.#pendingByTenant.get(tenant) ?? new Set();
    this.#pendingByTenant.set(tenant, pending);
    for (const other of pending) if (skills.has(other)) pending.delete(other);

    if (skills.size + pending.size >= this.#limit) throw this.#full(name);
    pending.add(name);
    return () => pending.delete(name);
  }

  /** Throws unless there is room for all of these names that are new. It reserves nothing. */
  checkRoomFor(tenant: string, names: Iterable<string>): void {
    const { skills } = this.#catalogues.of(tenant);
    const fresh = [...names].filter((name) => !skills.has(name));
    const tooMany = fresh[Math.max(0, this.#limit - skills.size)];
    if (tooMany !== undefined) throw this.#full(tooMany);
  }

  #full(name: string): Problem {
    return new Problem(
      "limit_exceeded",
      `"${name}" is past the tenant's limit of ${this.#limit} skills (SKILLPLANE_MAX_SKILLS).`,
      { name },
    );
  }
}
