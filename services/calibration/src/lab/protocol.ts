import { Problem, type ProblemDetails } from "@skillplane/contracts";
import type { LogPage, Position } from "@skillplane/event-store";
import type { Progress } from "../jobs/task.ts";

/** What the main thread does for a lab, since it alone can reach the embedded database. */
export interface Host {
  readLog(after: Position, categories: readonly string[]): Promise<LogPage>;
  readBlobs(tenant: string, digests: readonly string[]): Promise<Map<string, Uint8Array>>;
  report(progress: Progress): Promise<void>;
}

/** A `Problem` would cross between threads as a plain error, so it goes as its details. */
export type Answer<Value> = { value: Value } | { problem: ProblemDetails };

export async function answerOf<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.toJSON() };
    throw error;
  }
}
