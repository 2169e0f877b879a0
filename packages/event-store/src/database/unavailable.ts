import { isProblem, Problem } from "@skillplane/contracts";

const networkCodes = new Set([
  "EAI_AGAIN",
  "ECONNABORTED",
  "ECONNREFUSED",
  "ECONNRESET",
  "EHOSTUNREACH",
  "ENETDOWN",
  "ENETUNREACH",
  "ENOTFOUND",
  "EPIPE",
  "ETIMEDOUT",
]);

const serverCodes = new Set([
  "08000", // connection_exception
  "08001", // sqlclient_unable_to_establish_sqlconnection
  "08003", // connection_does_not_exist
  "08004", // sqlserver_rejected_establishment_of_sqlconnection
  "08006", // connection_failure
  "25P03", // idle_in_transaction_session_timeout
  "40001", // serialization_failure, which is how a standby cancels a read
  "53200", // out_of_memory
  "53300", // too_many_connections
  "55P03", // lock_not_available, after an operator's lock_timeout
  "57014", // query_canceled, as by an operator's statement_timeout
  "57P01", // admin_shutdown
  "57P02", // crash_shutdown
  "57P03", // cannot_connect_now
]);

/** `pg` gives its own connection errors no code. */
const driverMessages = [
  "Connection terminated",
  "timeout exceeded when trying to connect",
  "timeout expired",
  "Client has encountered a connection error",
  "Client was closed",
  "Cannot use a pool after calling end",
];

/** PgBouncer gives all of its errors one code. These messages mark the permanent ones. */
const POOLER_REFUSAL = /auth|no such|unsupported|not allowed|SSL required|login rejected/i;

const DISK_FULL = "The database's disk is full. Writes resume once it has room.";
const READ_ONLY =
  "The database is read-only, as a standby is. Writes resume once DATABASE_URL leads to a primary.";
const UNREACHABLE = "The database (PostgreSQL) is not reachable.";

/** `routine` is the server's function that raised it. */
type DatabaseError = NodeJS.ErrnoException & { routine?: string };

/** Whether an error means that a server cannot do its work for now, as opposed to a bug. */
export function isUnavailable(error: unknown): boolean {
  return isProblem(error) ? error.code === "unavailable" : describeOutage(error) !== undefined;
}

/** What to tell a caller about an outage, and nothing for any other error. It names no host. */
export function outageProblem(error: unknown): Problem | undefined {
  if (isProblem(error)) return error.code === "unavailable" ? error : undefined;
  const detail = describeOutage(error);
  return detail === undefined ? undefined : new Problem("unavailable", detail, { retryAfter: 1 });
}

/** For `catch`, in background work that runs again soon. The store has already logged an outage. */
export function ignoreOutage(error: unknown): void {
  if (!isUnavailable(error)) throw error;
}

export function isDiskFull(error: unknown): boolean {
  return describeOutage(error) === DISK_FULL;
}

function describeOutage(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = "", syscall, routine, message } = error as DatabaseError;
  if (code === "53100") return DISK_FULL;
  // A standby refuses an unlogged table as "not supported", before it looks at what is asked of it.
  if (code === "25006" || (code === "0A000" && routine === "get_relation_info")) return READ_ONLY;

  const isUnreachable =
    syscall === "connect" ||
    networkCodes.has(code) ||
    serverCodes.has(code) ||
    (code === "08P01" && routine === undefined && !POOLER_REFUSAL.test(message)) ||
    driverMessages.some((start) => message.startsWith(start));
  return isUnreachable ? UNREACHABLE : undefined;
}
