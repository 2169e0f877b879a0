const LEAST_QUIET_MS = 500;
const QUIET_MS_PER_VERSION = 50;
const MOST_QUIET_MS = 10_000;
const MAX_WAIT_MS = 120_000;

/** Delays an impact check until changes pause, so that a run of them shares one check. */
export class Debounce {
  #open: { since: number; last: number; versions: number } | undefined;

  extend(now: number, newVersions: number): void {
    const { since = now, versions = 0 } = this.#open ?? {};
    this.#open = { since, last: now, versions: versions + newVersions };
  }

  /** A script pauses between its writes, so the more versions have come, the longer the wait. */
  isOver(now: number): boolean {
    if (!this.#open) return false;
    const { since, last, versions } = this.#open;
    const quietMs = Math.min(LEAST_QUIET_MS + versions * QUIET_MS_PER_VERSION, MOST_QUIET_MS);
    return now - last >= quietMs || now - since >= MAX_WAIT_MS;
  }

  /** Call it after a check, so that changes made while it ran get a check of their own. */
  restart(now: number): void {
    this.#open = { since: now, last: this.#open?.last ?? now, versions: 0 };
  }

  close(): void {
    this.#open = undefined;
  }
}
