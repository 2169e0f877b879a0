import { Problem } from "@skillplane/contracts";
import type { EventLog, Position } from "./event-log.ts";

// A log that goes back, as after a failover, reuses its offsets for other events. So a position is
// an offset plus the start of its event's id, and every read checks that the two still match.

const ID_CHARACTERS = 8;

/** The log has gone back to an earlier point, and the position that was given is no longer in it. */
export class LogRewound extends Problem {
  constructor() {
    super("unavailable", "The log has gone back to an earlier point, and is being read again.");
  }
}

export function positionAt(offset: string, eventId: string): Position {
  return `${offset}-${eventId.slice(0, ID_CHARACTERS)}`;
}

/** The positions of 0.1.0 were bare offsets, so their `idPrefix` is empty. */
export function splitPosition(position: Position): { offset: string; idPrefix: string } {
  const [offset = ""] = position.split("-", 1);
  return { offset, idPrefix: position.slice(offset.length + 1) };
}

/** Whether the position is still one of the log's. */
export async function isInLog(log: EventLog, position: Position): Promise<boolean> {
  try {
    await log.read({ after: position, categories: [], limit: 1 });
    return true;
  } catch (error) {
    if (error instanceof LogRewound) return false;
    throw error;
  }
}
