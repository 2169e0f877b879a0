import type { Execution, SelectionRecord } from "@skillplane/contracts";

export interface RecordedTurn extends Pick<SelectionRecord, "id" | "session" | "traceId" | "time"> {
  /** When the session's next selection was made, if there is one. */
  endedAt: string | undefined;
}

/**
 * Whether an execution ran for a turn. Only a runtime with a tracer gives the two one trace, and
 * only some name the selection, so the last resort is when it started.
 */
export function ranFor(
  turn: RecordedTurn,
  execution: Pick<Execution, "selectionId" | "session" | "traceId" | "startedAt">,
): boolean {
  const { selectionId, session, traceId, startedAt } = execution;
  if (selectionId !== undefined) return selectionId === turn.id;
  if (traceId === turn.traceId) return true;
  const isBeforeNext = turn.endedAt === undefined || startedAt < turn.endedAt;
  return session === turn.session && startedAt >= turn.time && isBeforeNext;
}
