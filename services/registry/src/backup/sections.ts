import { backupCounts, operations, rowCursor, shortText } from "@skillplane/contracts";
import { type BlobKey, listBlobs, START, type Store, sql } from "@skillplane/event-store";
import type { Caller, Platform } from "@skillplane/service-kit";
import { z } from "zod";
import { listPayloads, type PayloadKey } from "../executions/payload-rows.ts";
import { type Entry, logName, noCounts } from "./format.ts";

const PAGE_EVENTS = 2000;

/** A service never reads another's tables, so these supply their own sections. */
const ROWS_OF = {
  selection: operations.readSelectionRows,
  calibration: operations.readCalibrationRows,
};
const serviceCursor = z.object({
  section: z.enum(["selection", "calibration"]),
  from: rowCursor.optional(),
});

const sectionCursor = z.union([
  z.object({ section: logName, after: z.string() }),
  z.object({
    section: z.literal("blobs"),
    after: z.object({ digest: shortText, tenant: shortText }).optional(),
  }),
  z.object({
    section: z.literal("payloads"),
    after: z.object({ executionId: z.string(), tenant: shortText, id: z.guid() }).optional(),
  }),
  serviceCursor,
]);
type SectionCursor = z.infer<typeof sectionCursor>;

/** Where the backup ends in each log, and in time for payloads. */
const snapshot = z.object({ log: z.string(), executionLog: z.string(), time: z.iso.datetime() });
type Snapshot = z.infer<typeof snapshot>;

export const progress = z.object({ snapshot, sectionCursor, counts: backupCounts });
type Progress = z.infer<typeof progress>;

interface BackupPage {
  entries: Entry[];
  damaged?: BlobKey[];
  /** Absent at the end of the backup. */
  next?: SectionCursor;
}

/**
 * Picks where the backup ends: in the execution log, then the main log, then in time. Each refers
 * only to what was stored before it, so this order includes all that the backup refers to, without
 * blocking any write.
 */
export async function beginBackup({ db, log, executionLog }: Store): Promise<Progress> {
  const executionsEnd = await executionLog.head();
  const catalogueEnd = await log.head();
  // The database's clock, which stamps the payloads. A Date drops its microseconds.
  const { rows } = await sql<{ time: Date }>`select now() + interval '1 ms' as time`.execute(db);
  const time = (rows[0] as { time: Date }).time.toISOString();
  return {
    snapshot: { executionLog: executionsEnd, log: catalogueEnd, time },
    sectionCursor: { section: "log", after: START },
    counts: noCounts(),
  };
}

export function readPage(
  platform: Platform,
  caller: Caller,
  { snapshot, sectionCursor }: Progress,
): Promise<BackupPage> {
  const { store } = platform;
  switch (sectionCursor.section) {
    case "blobs":
      return blobPage(store, sectionCursor.after);
    case "payloads":
      return payloadPage(store, snapshot, sectionCursor.after);
    case "selection":
    case "calibration":
      return rowPage(platform, caller, sectionCursor);
    default:
      return eventPage(store, snapshot, sectionCursor.section, sectionCursor.after);
  }
}

async function eventPage(
  store: Store,
  snapshot: Snapshot,
  log: z.infer<typeof logName>,
  after: string,
): Promise<BackupPage> {
  const page = await store[log].read({ after, limit: PAGE_EVENTS });
  const entries = page.events
    .filter(({ position }) => position <= snapshot[log])
    .map(({ position, ...event }): Entry => ({ kind: "event", log, ...event }));

  if (!page.atEnd && page.position < snapshot[log]) {
    return { entries, next: { section: log, after: page.position } };
  }
  const next: SectionCursor =
    log === "log" ? { section: "executionLog", after: START } : { section: "blobs" };
  return { entries, next };
}

async function blobPage({ db }: Store, after: BlobKey | undefined): Promise<BackupPage> {
  const blobs = await listBlobs(db, after);
  const last = blobs.at(-1);
  return {
    entries: blobs
      .filter(({ isIntact }) => isIntact)
      .map(({ tenant, bytes }) => ({ kind: "blob", tenant, base64: bytes.toString("base64") })),
    damaged: blobs.filter(({ isIntact }) => !isIntact).map(keyOf),
    next: last ? { section: "blobs", after: keyOf(last) } : { section: "payloads" },
  };
}

async function payloadPage(
  { db }: Store,
  snapshot: Snapshot,
  after: PayloadKey | undefined,
): Promise<BackupPage> {
  const rows = await listPayloads(db, snapshot.time, after);
  const entries = rows.map((row): Entry => ({ kind: "payload", ...row }));
  const last = rows.at(-1);
  if (!last) return { entries, next: { section: "selection" } };
  const { executionId, tenant, id } = last;
  return { entries, next: { section: "payloads", after: { executionId, tenant, id } } };
}

async function rowPage(
  platform: Platform,
  caller: Caller,
  { section, from }: z.infer<typeof serviceCursor>,
): Promise<BackupPage> {
  const { rows, next } = await platform.call(ROWS_OF[section], { from }, caller);
  const entries = rows.map((row): Entry => ({ kind: "row", ...row }));
  if (next) return { entries, next: { section, from: next } };
  return { entries, next: section === "selection" ? { section: "calibration" } : undefined };
}

function keyOf({ digest, tenant }: BlobKey): BlobKey {
  return { digest, tenant };
}
