// Storage for every service: the event logs, their followers and projections, blobs and migrations,
// on PostgreSQL, embedded PGlite or EventStoreDB. Start at store.ts, which opens them all, and
// log/event-log.ts, the interface of a log.

export type {
  ColumnType,
  Generated,
  Insertable,
  RawBuilder,
  Selectable,
  SelectQueryBuilder,
  SqlBool,
  Transaction,
} from "kysely";
export { CompiledQuery, sql } from "kysely";
export { batched } from "./batching/batched.ts";
export { batches } from "./batching/batches.ts";
export { type BlobKey, type Blobs, MissingBlobs, PurgedBlobs } from "./blobs/blobs.ts";
export { listBlobs, missingBlobs } from "./blobs/inventory.ts";
export type { Parcels } from "./blobs/parcels.ts";
export { purgeBlobs } from "./blobs/purge.ts";
export { sweepBlobs } from "./blobs/sweep.ts";
export { DatabaseClock, daysAgo, NOW } from "./database/clock.ts";
export type { Database } from "./database/database.ts";
export { migrate } from "./database/migrate.ts";
export { readSettings } from "./database/settings.ts";
export { ignoreOutage, isUnavailable, outageProblem } from "./database/unavailable.ts";
export { probeWrites } from "./database/write-probe.ts";
export { finishRestore } from "./identity/identity.ts";
export * from "./log/event-log.ts";
export { isInLog, LogRewound, splitPosition } from "./log/position.ts";
export { throttleNotifications } from "./log/throttle-notifications.ts";
export type { StoreLogger } from "./logger.ts";
export { follow } from "./projections/follow.ts";
export type { Follower } from "./projections/follower.ts";
export {
  type Projection,
  project,
  readCheckpoints,
  resetProjections,
} from "./projections/project.ts";
export { repeat } from "./repeat.ts";
export { BackupTables } from "./rows/backup-tables.ts";
export { openStore, type Store, type StoreOptions } from "./store.ts";
