const LEAST_QUIET_MS = 500;
const QUIET_MS_PER_VERSION = 50;
const MOST_QUIET_MS = 10_000;
const LONGEST_BURST_MS = 120_000;

/** Changes that follow one another closely, and so share one impact check. */
export class Burst {
  #open: { since: number; last: number; versions: number } | undefined;

  extend(now: number, newVersions: number): void {
    const { since = now, versions = 0 } = this.#open ?? {};
    this.#open = { since, last: now, versions: versions + newVersions };
  }

  /** A script pauses between its writes, so the more it has brought, the longer the wait. */
  isOver(now: number): boolean {
    if (!this.#open) return false;
    const { since, last, versions } = this.#open;
    const quietMs = Math.min(LEAST_QUIET_MS + versions * QUIET_MS_PER_VERSION, MOST_QUIET_MS);
    return now - last >= quietMs || now - since >= LONGEST_BURST_MS;
  }

  /** After a check, for the changes that came while it ran. */
  restart(now: number): void {
    this.#open = { since: now, last: this.#open?.last ?? now, versions: 0 };
  }

  close(): void {
    this.#open = undefined;
  }
}
