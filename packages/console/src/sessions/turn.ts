import type { Execution, SelectionRecord } from "@skillplane/contracts";

export interface RecordedTurn extends Pick<SelectionRecord, "id" | "session" | "traceId" | "time"> {
  /** When the session's next selection was made, if there is one. */
  endedAt: string | undefined;
}

/**
 * Whether an execution ran for a turn: by the selection that it names, else by a shared trace, else
 * by when it started. Not every runtime names the selection or has a tracer.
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
