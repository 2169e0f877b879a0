import { Problem, type ProblemDetails } from "@skillplane/contracts";
import type { LogPage, Position } from "@skillplane/event-store";
import type { Vector } from "@skillplane/selector";
import type { Progress } from "../jobs/task.ts";
import type { TextKind } from "./bench-vectors.ts";

/** What the main thread does for a lab, since it alone reaches the database and the encoder. */
export interface Host {
  readLog(after: Position, categories: readonly string[]): Promise<LogPage>;
  readBlobs(tenant: string, digests: readonly string[]): Promise<Map<string, Uint8Array>>;
  readMessages(tenant: string, ids: string[]): Promise<Map<string, string>>;
  readVectors(tenant: string, texts: string[], kind: TextKind): Promise<Answer<Vector[]>>;
  report(tenant: string, progress: Progress): Promise<void>;
}

export interface WorkerSettings {
  isEncoderOn: boolean;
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

export function orThrow<Value>(answer: Answer<Value>): Value {
  if ("problem" in answer) throw Problem.fromJSON(answer.problem);
  return answer.value;
}
