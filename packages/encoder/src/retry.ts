import { setTimeout as sleep } from "node:timers/promises";
import type { EncoderFault } from "@skillplane/contracts";
import { stampOf } from "./files/inspect.ts";

const LOOK_MS = 1000;

/** The first pause doubles with each failure in a row, up to the longest. */
const PAUSES_MS: Record<
  Exclude<EncoderFault, "unsupported">,
  { first: number; longest: number }
> = {
  crashed: { first: 500, longest: 30_000 },
  offline: { first: 2000, longest: 300_000 },
  missing: { first: 10_000, longest: 300_000 },
  // Each try may download the whole model.
  "bad-digest": { first: 60_000, longest: 3_600_000 },
};

export function retryPauseMs(cause: keyof typeof PAUSES_MS, earlierFailures: number): number {
  const { first, longest } = PAUSES_MS[cause];
  return Math.min(first * 2 ** earlierFailures, longest);
}

/**
 * Ends early when the model's files change, as they do when someone runs `encoder pull`, and at
 * the signal. It does not keep the process alive.
 */
export async function pause(
  milliseconds: number,
  files: { folder: string; stamp: string },
  signal: AbortSignal,
): Promise<void> {
  for (let left = milliseconds; left > 0 && !signal.aborted; left -= LOOK_MS) {
    await sleep(Math.min(left, LOOK_MS), undefined, { ref: false, signal }).catch(() => {});
    if (stampOf(files.folder) !== files.stamp) return;
  }
}
