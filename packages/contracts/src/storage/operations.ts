import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { nextCursor, text, timestamp } from "../values.ts";

const PAGE_TIMEOUT_MS = 120_000;

const cursor = text.max(8192).optional().describe("The `nextCursor` of the page before.");
const blobKey = z.object({ tenant: z.string(), digest: z.string() });

export const backupCounts = z.object({
  events: z.int(),
  blobs: z.int(),
  payloads: z.int(),
  rows: z.int().describe("Sessions, selection records and counts, and reports."),
});
export type BackupCounts = z.infer<typeof backupCounts>;

/** Each value is in PostgreSQL's text form, which every type reads back exactly. */
export const tableRow = z.object({
  table: z.string(),
  values: z.record(z.string(), z.string().nullable()),
});

export type TableRow = z.infer<typeof tableRow>;

/** Where a read goes on: the index of a table, and the sort key of the last row read from it. */
export const rowCursor = z.object({ table: z.int().min(0), after: z.array(text).optional() });
export type RowCursor = z.infer<typeof rowCursor>;

/** The shape of the operations by which the registry fetches other services' rows for a backup. */
const rowsPage = {
  scope: "owner",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: z.strictObject({ from: rowCursor.optional().describe("The `next` of the page before.") }),
  output: z.object({ rows: z.array(tableRow), next: rowCursor.optional() }),
} as const;

const readerStatus = z.object({
  name: z.string(),
  kind: z.enum(["memory", "tables", "relay"]),
  waitingSince: timestamp
    .optional()
    .describe("The time of the first event that it has yet to read."),
  fault: z.string().optional().describe("Why it has stopped."),
});
export type ReaderStatus = z.infer<typeof readerStatus>;

/** `missing`: the model's files are absent, and may not be downloaded. `offline`: a download failed. */
export const encoderFault = z.enum(["missing", "offline", "bad-digest", "unsupported", "crashed"]);
export type EncoderFault = z.infer<typeof encoderFault>;

/** Why a selection was answered from words alone, though the encoder is not turned off. */
export const fallbackReason = z.enum([
  "absent",
  "unsupported",
  "crashed",
  "behind",
  "vectors-pending",
]);
export type FallbackReason = z.infer<typeof fallbackReason>;

const encoderReport = z.object({
  model: z.string(),
  state: z.enum(["off", "idle", "fetching", "starting", "ready", "unavailable"]),
  cause: encoderFault.optional().describe("Why it is unavailable."),
  detail: z.string(),
  pendingTexts: z.int().describe("Texts that are waiting for their vectors."),
  recentFallbacks: z
    .array(fallbackReason)
    .describe("Why selections of the last minute were answered from words."),
});
export type EncoderReport = z.infer<typeof encoderReport>;

const processStatus = z.object({
  name: z.string(),
  services: z.array(z.string()),
  isOnBus: z.boolean(),
  wasDiskFull: z.boolean().optional().describe("A write has just found the database's disk full."),
  reportedAt: timestamp,
  readers: z.array(readerStatus),
  encoder: encoderReport.optional().describe("Only where selection or calibration runs."),
});
export type ProcessStatus = z.infer<typeof processStatus>;

const registryOperations = defineOperations("registry", {
  readBackup: {
    summary: "Read a page of a backup of every tenant. The pages' bytes, joined, are the archive.",
    scope: "owner",
    timeoutMs: PAGE_TIMEOUT_MS,
    http: { method: "GET", path: "/storage/backup" },
    input: z.strictObject({ cursor }),
    output: z.object({
      data: z.base64(),
      counts: backupCounts.describe("What the archive holds so far."),
      damaged: z.array(blobKey).describe("Blobs left out, since their bytes have changed."),
      nextCursor,
    }),
  },
  rebuildReadModels: {
    summary: "Have every read model's tables emptied and replayed from the logs.",
    scope: "owner",
    http: { method: "POST", path: "/storage/rebuild", status: 202 },
    input: z.strictObject({}),
    output: z.object({ startedAt: timestamp }),
  },
  getStatus: {
    summary: "Describe the stores, and how far each running process has read the logs.",
    scope: "owner",
    http: { method: "GET", path: "/storage/status" },
    input: z.strictObject({}),
    output: z.object({
      database: z.object({
        kind: z.enum(["embedded", "postgres"]),
        version: z.string(),
        off: z.array(z.string()).describe("Settings that put commits at risk by being off."),
      }),
      logs: z.enum(["database", "eventstoredb"]),
      bus: z.enum(["in-process", "nats"]),
      processes: z.array(processStatus),
    }),
  },
  checkBlobs: {
    summary: "Check a page of blobs against their digests, or of versions for their blobs.",
    scope: "owner",
    timeoutMs: PAGE_TIMEOUT_MS,
    http: { method: "GET", path: "/storage/blob-check" },
    input: z.strictObject({ cursor }),
    output: z.object({
      checked: z.int(),
      damaged: z.array(blobKey),
      missing: z.array(blobKey),
      nextCursor,
    }),
  },
});

const selectionOperations = defineOperations("selection", {
  readSelectionRows: {
    summary: "Read a page of every tenant's sessions, records and counts, for a backup.",
    http: { method: "POST", path: "/storage/backup/selection" },
    ...rowsPage,
  },
});

const calibrationOperations = defineOperations("calibration", {
  readCalibrationRows: {
    summary: "Read a page of every tenant's waiting and accepted reports, for a backup.",
    http: { method: "POST", path: "/storage/backup/calibration" },
    ...rowsPage,
  },
  getJobQueue: {
    summary: "Run an empty job through the job queue, and describe the queue.",
    scope: "owner",
    http: { method: "GET", path: "/storage/job-queue" },
    input: z.strictObject({}),
    output: z.object({
      redis: z
        .object({ evictionPolicy: z.string(), isAppendOnly: z.boolean() })
        .optional()
        .describe("Absent when the queue is in the database."),
    }),
  },
});

export const storageOperations = {
  ...registryOperations,
  ...selectionOperations,
  ...calibrationOperations,
};
