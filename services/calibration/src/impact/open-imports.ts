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

  /** Says how many versions it had brought. */
  close(actor: string): number {
    const versions = this.#byActor.get(actor)?.refs.size ?? 0;
    this.#byActor.delete(actor);
    return versions;
  }

  /** An import leaves no sign of its end if it is cut off, or its last batch changes nothing. */
  silent(now: number): string[] {
    return [...this.#byActor].flatMap(([actor, { refs, last }]) => {
      const allowedMs = LEAST_SILENCE_MS + refs.size * SILENCE_MS_PER_VERSION;
      return now - last >= Math.min(allowedMs, MOST_SILENCE_MS) ? actor : [];
    });
  }
}
