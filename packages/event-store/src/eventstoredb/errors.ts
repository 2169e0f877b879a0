import { convertToCommandError, ErrorType, isCommandError } from "@eventstore/db-client";
import { formatBytes, Problem } from "@skillplane/contracts";

const outages = new Set([
  ErrorType.CANCELLED,
  ErrorType.DEADLINE_EXCEEDED,
  ErrorType.NOT_LEADER,
  ErrorType.TIMEOUT,
  ErrorType.UNAVAILABLE,
]);

/** Turns what the client throws into the problems that every log has. */
export function translate(thrown: unknown): unknown {
  if (!(thrown instanceof Error)) return thrown;
  const error = convertToCommandError(thrown);
  if (!isCommandError(error)) {
    return error.message.startsWith("Failed to discover") ? unreachable(error) : error;
  }
  if (outages.has(error.type)) return unreachable(error);
  if (error.type === ErrorType.MAXIMUM_APPEND_SIZE_EXCEEDED) {
    return new Problem(
      "limit_exceeded",
      `The change is past EventStoreDB's limit of ${formatBytes(error.maxAppendSize)} for one ` +
        "append. Make it smaller, or raise that server's MaxAppendSize.",
    );
  }
  if (error.type === ErrorType.ACCESS_DENIED) {
    return new Error(
      "EventStoreDB denied access. Name a user in EVENTSTORE_URL who may read $all and write " +
        "the streams that start with skillplane_.",
    );
  }
  return error;
}

/** The cause may name hosts, so it is for the log and not for the reply. */
function unreachable(cause: Error): Problem {
  return Object.assign(new Problem("unavailable", "EventStoreDB is not reachable."), { cause });
}
