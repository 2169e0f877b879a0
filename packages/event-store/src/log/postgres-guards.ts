import { type RawBuilder, sql } from "kysely";
import type { BlobKey } from "../blobs/blobs.ts";
import { type Position, START } from "./event-log.ts";
import { splitPosition } from "./position.ts";
import { toRowNumber } from "./postgres-position.ts";

// Conditions for the statement that reads or appends, so that nothing can change in between.

/** Whether the log still has each of the positions. */
export function hasPositions(schema: string, positions: readonly Position[]): RawBuilder<boolean> {
  const given = positions.filter((position) => position !== START);
  const rowNumbers = given.map(toRowNumber);
  const idPrefixes = given.map((position) => splitPosition(position).idPrefix);
  return sql`not exists (
    select from unnest(${rowNumbers}::bigint[], ${idPrefixes}::text[]) as given (place, id_prefix)
    where starts_with(
      (select id from ${sql.id(schema, "events")} where position = given.place), id_prefix
    ) is not true
  )`;
}

export function hasBlobs(blobs: readonly BlobKey[]): RawBuilder<boolean> {
  if (blobs.length === 0) return sql`true`;
  const digests = blobs.map(({ digest }) => digest);
  const tenants = blobs.map(({ tenant }) => tenant);
  return sql`not exists (
    select from unnest(${digests}::text[], ${tenants}::text[]) as given (digest, tenant)
    where (select true from store.blobs where digest = given.digest and tenant = given.tenant)
      is null
  )`;
}

/**
 * False while a dump is being restored. Indexes are made after every table's rows and keys, and a
 * process that took the half-filled tables for the store would write into them.
 */
export function isFullyRestored(schema: string): RawBuilder<boolean> {
  return sql`to_regclass(${`${schema}.events_category_position_idx`}) is not null`;
}
