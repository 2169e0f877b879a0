const LEAST_SILENCE_MS = 5000;
const SILENCE_MS_PER_VERSION = 200;
const MOST_SILENCE_MS = 120_000;

interface OpenImport {
  refs: Set<string>;
  last: number;
}

/** Bulk imports that have said that more is to come, by who runs them. */
export class OpenImports {
  readonly #byActor = new Map<string, OpenImport>();

  get any(): boolean {
    return this.#byActor.size > 0;
  }

  isOpenFor(actor: string): boolean {
    return this.#byActor.has(actor);
  }

  add(actor: string, ref: string, now: number): void {
    const refs = this.#byActor.get(actor)?.refs ?? new Set();
    this.#byActor.set(actor, { refs: refs.add(ref), last: now });
  }

  holds(ref: string): boolean {
    return [...this.#byActor.values()].some(({ refs }) => refs.has(ref));
  }

  /** Returns how many versions the import brought. */
  close(actor: string): number {
    const versions = this.#byActor.get(actor)?.refs.size ?? 0;
    this.#byActor.delete(actor);
    return versions;
  }

  /** The actors whose imports have timed out. One that is cut off never says that it has ended. */
  silent(now: number): string[] {
    return [...this.#byActor].flatMap(([actor, { refs, last }]) => {
      const allowedMs = LEAST_SILENCE_MS + refs.size * SILENCE_MS_PER_VERSION;
      return now - last >= Math.min(allowedMs, MOST_SILENCE_MS) ? actor : [];
    });
  }
}
