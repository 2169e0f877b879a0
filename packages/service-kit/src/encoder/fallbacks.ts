import type { FallbackReason } from "@skillplane/contracts";
import { metrics } from "../telemetry/metrics.ts";

const RECENT_MS = 60_000;

/** Selections that were answered from words though the encoder is on, for a metric and `doctor`. */
export class Fallbacks {
  readonly #lastAt = new Map<FallbackReason, number>();

  count(reason: FallbackReason): void {
    metrics.fallbacks.inc({ reason });
    this.#lastAt.set(reason, Date.now());
  }

  /** The reasons of the last minute. */
  recent(): FallbackReason[] {
    const since = Date.now() - RECENT_MS;
    return [...this.#lastAt].filter(([, at]) => at >= since).map(([reason]) => reason);
  }
}
