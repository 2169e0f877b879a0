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

    if (skills.size + pending.size >= this.#limit) throw this.#full(name);
    pending.add(name);
    return () => pending.delete(name);
  }

  /** Refuses names of which the new ones would not all fit. It takes no place. */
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
