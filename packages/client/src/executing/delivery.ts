import {
  type BatchedReport,
  isOutage,
  isProblem,
  Problem,
  type Receipt,
} from "@skillplane/contracts";
import type { Reporter } from "./reporter.ts";

export type Start = Extract<BatchedReport, { kind: "start" }>;
export type Finish = Extract<BatchedReport, { kind: "finish" }>;

const RETRY_PAUSES_MS = [1000, 4000, 15_000, 40_000];

/** A report may be sent long after it is made, and the caller may change its objects meanwhile. */
export function snapshot<Report extends BatchedReport>(report: Report): Report {
  try {
    return JSON.parse(JSON.stringify(report));
  } catch {
    // The reporter refuses it, and says why.
    return report;
  }
}

/**
 * Reports an outcome, with its start if that never arrived. It never rejects, and waits for one
 * attempt at most: retries go on behind the caller's back.
 */
export async function deliver(
  report: Reporter,
  lateStart: Start | undefined,
  finish: Finish,
  onRecorded: (result: Receipt | Problem) => void,
): Promise<void> {
  async function send(): Promise<Receipt | Problem> {
    const started = lateStart && (await report(lateStart));
    if (started instanceof Problem) return started;
    const result = await report(finish);
    // Outputs that are too large, or are not JSON, must not leave a run looking abandoned.
    const isUnfit = isProblem(result, "invalid_input", "limit_exceeded");
    return isUnfit && finish.outputs !== undefined
      ? report({ ...finish, outputs: undefined })
      : result;
  }

  async function attempt([pauseMs, ...laterPauses]: number[]): Promise<void> {
    const result = await send();
    if (isOutage(result) && pauseMs !== undefined) {
      // A retry keeps no process alive. In a browser, a timer is a number with no such method.
      setTimeout(() => attempt(laterPauses), pauseMs).unref?.();
      return;
    }
    try {
      onRecorded(result);
    } catch (error) {
      console.warn("The onRecorded listener failed.", error);
    }
  }

  const first = attempt(RETRY_PAUSES_MS);
  // If the start already timed out, do not make the caller wait for a second timeout.
  if (!lateStart) await first;
}
