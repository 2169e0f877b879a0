import { type BackupCounts, backupCounts, tableRow } from "@skillplane/contracts";
import type { EventMetadata } from "@skillplane/event-store";
import { z } from "zod";

/**
 * A backup is gzipped JSON lines: a header, the entries, and an end that counts them. Every later
 * release reads every version of it.
 */
export const FORMAT = "skillplane-backup";
export const FORMAT_VERSION = 2;

export const header = z.object({ format: z.literal(FORMAT), version: z.int() });

export const logName = z.enum(["log", "executionLog"]);

const attribution = z.object({ tenant: z.string(), actor: z.string() });

const eventEntry = z.object({
  kind: z.literal("event"),
  log: logName,
  stream: z.string(),
  version: z.int().positive(),
  id: z.guid(),
  type: z.string(),
  schemaVersion: z.int(),
  time: z.string(),
  data: z.unknown(),
  metadata: z.custom<EventMetadata>((value) => attribution.safeParse(value).success),
});

const blobEntry = z.object({ kind: z.literal("blob"), tenant: z.string(), base64: z.string() });

const payloadEntry = z.object({
  kind: z.literal("payload"),
  executionId: z.string(),
  tenant: z.string(),
  id: z.guid(),
  storedAt: z.iso.datetime(),
  json: z.string(),
});

const rowEntry = tableRow.extend({ kind: z.literal("row") });

/** Version 1 had no rows. */
const end = backupCounts.extend({ kind: z.literal("end"), rows: z.int().default(0) });

export const line = z.discriminatedUnion("kind", [
  eventEntry,
  blobEntry,
  payloadEntry,
  rowEntry,
  end,
]);
export type Entry = Exclude<z.infer<typeof line>, { kind: "end" }>;

/** The count that each kind of entry adds to. */
export const countedAs = {
  event: "events",
  blob: "blobs",
  payload: "payloads",
  row: "rows",
} as const;

export function noCounts(): BackupCounts {
  return { events: 0, blobs: 0, payloads: 0, rows: 0 };
}
