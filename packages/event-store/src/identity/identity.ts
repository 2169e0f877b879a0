import { isProblem, Problem, SYSTEM_TENANT } from "@skillplane/contracts";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import type { EventLog } from "../log/event-log.ts";

const MARKER_STREAM = "identity/database";
const MOVE = "To move the logs, take a backup and restore it into an empty store.";
const LOGS_ARE_HERE = `EVENTSTORE_URL is set, but this database keeps its own logs. Unset it. ${MOVE}`;
const LOGS_ARE_ELSEWHERE = `This database's logs are in EventStoreDB. Set EVENTSTORE_URL. ${MOVE}`;

interface Identity {
  id: string;
  /** Where the logs are. Null until the store is first opened. */
  logs: "postgres" | "eventstoredb" | null;
  /** The backup whose restore has begun and not ended. */
  restoring: string | null;
}

interface ClaimOptions {
  /** The log in EventStoreDB that holds its database's id, if the logs are to be there. */
  markerLog: EventLog | undefined;
  restoring: string | undefined;
}

/**
 * A database's blobs and checkpoints are valid only with the logs that they were made for. So the
 * first start records where the logs are, and a later start with other logs is refused.
 */
export async function claimStore(
  db: Database,
  { markerLog, restoring }: ClaimOptions,
): Promise<void> {
  const logs = markerLog ? "eventstoredb" : "postgres";
  let identity = await readIdentity(db);
  if (identity.logs === null) {
    if (markerLog) await writeMarker(markerLog, identity.id);
    await sql`
      update store.identity set logs = ${logs}, restoring = ${restoring ?? null}
      where logs is null`.execute(db);
    // Another process may have been first.
    identity = await readIdentity(db);
  }

  if (identity.logs !== logs) throw refusal(markerLog ? LOGS_ARE_HERE : LOGS_ARE_ELSEWHERE);
  if (markerLog) checkMarker(identity.id, await readMarker(markerLog));
  checkRestore(identity.restoring, restoring);
}

export async function finishRestore(db: Database): Promise<void> {
  await sql`update store.identity set restoring = null`.execute(db);
}

function checkMarker(id: string, marker: string | undefined): void {
  if (marker === id) return;
  throw refusal(
    marker === undefined
      ? "The EventStoreDB at EVENTSTORE_URL does not hold this database's logs. Name the one " +
          "that does, or restore a backup into an empty store."
      : "The EventStoreDB at EVENTSTORE_URL holds the logs of another database, where their " +
          "files are. Use that database, or an EventStoreDB that Skillplane has not used.",
  );
}

function checkRestore(unfinished: string | null, wanted: string | undefined): void {
  if (unfinished === (wanted ?? null)) return;
  throw refusal(
    unfinished === null
      ? "--restore needs an empty store, and a server has already used this one. Leave the " +
          "option out to serve it, or give a new data folder or database."
      : "A restore into this store has not finished. If it was interrupted, run " +
          "`skillplane serve --restore` again with the same file, or start from an empty store.",
  );
}

async function readIdentity(db: Database): Promise<Identity> {
  const { rows } = await sql<Identity>`select id, logs, restoring from store.identity`.execute(db);
  return rows[0] as Identity;
}

async function readMarker(markerLog: EventLog): Promise<string | undefined> {
  return (await markerLog.readStream(MARKER_STREAM))[0]?.id;
}

/** The event's id is the database's, so replicas that start together repeat one append. */
async function writeMarker(markerLog: EventLog, id: string): Promise<void> {
  const time = new Date().toISOString();
  const metadata = { tenant: SYSTEM_TENANT, actor: "skillplane" };
  const marker = { id, type: "DatabaseLinked", schemaVersion: 1, time, data: {}, metadata };
  try {
    await markerLog.append(MARKER_STREAM, 0, [marker]);
  } catch (error) {
    if (!isProblem(error, "write_conflict")) throw error;
    checkMarker(id, await readMarker(markerLog));
  }
}

function refusal(detail: string): Problem {
  return new Problem("invalid_input", detail);
}
