import { Problem, type ProblemDetails } from "@skillplane/contracts";
import type { LogPage, Position } from "@skillplane/event-store";
import type { Vector } from "@skillplane/selector";
import type { JobProgress } from "../jobs/task.ts";
import type { VectorKind } from "./working-vectors.ts";

/** What a worker asks of the main thread, which alone can reach the database and the encoder. */
export interface MainThreadApi {
  readLog(after: Position, categories: readonly string[]): Promise<LogPage>;
  readBlobs(tenant: string, digests: readonly string[]): Promise<Map<string, Uint8Array>>;
  readMessages(tenant: string, ids: string[]): Promise<Map<string, string>>;
  readVectors(tenant: string, texts: string[], kind: VectorKind): Promise<Settled<Vector[]>>;
  report(tenant: string, progress: JobProgress): Promise<void>;
}

export interface WorkerSettings {
  isEncoderOn: boolean;
}

/** A `Problem` would cross between threads as a plain error, so it goes as its details. */
export type Settled<Value> = { value: Value } | { problem: ProblemDetails };

export async function settle<Value>(work: Promise<Value>): Promise<Settled<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.toJSON() };
    throw error;
  }
}

export function orThrow<Value>(result: Settled<Value>): Value {
  if ("problem" in result) throw Problem.fromJSON(result.problem);
  return result.value;
}
