import { type JSONEventData, type JSONType, jsonEvent } from "@eventstore/db-client";
import { encodeEvent } from "../log/encode.ts";
import { type NewEvent, type Position, START, type StoredEvent } from "../log/event-log.ts";
import { positionAt, splitPosition } from "../log/position.ts";
import { foreignPosition } from "../log/refusals.ts";
import type { RecordedEvent } from "./connection.ts";

const DIGITS = 19;
const wellFormed = new RegExp(`^C\\d{${DIGITS}}$`);
const UNKNOWN_COMMIT = String(2n ** 64n - 1n);

/**
 * Pads the commit position, so that positions sort as strings. The prepare position differs from
 * it only in explicit transactions, which gRPC clients cannot write.
 */
export function positionOf(record: RecordedEvent): Position {
  const commit = record.getCommitPosition();
  if (commit === UNKNOWN_COMMIT) {
    throw new Error("This EventStoreDB gives no positions in stream reads. Use 22.10 or later.");
  }
  return positionAt(`C${commit.padStart(DIGITS, "0")}`, idOf(record));
}

export function commitOf(position: Position): string {
  if (position === START) return "0";
  const { offset } = splitPosition(position);
  if (!wellFormed.test(offset)) throw foreignPosition();
  return String(BigInt(offset.slice(1)));
}

export function toEventData(event: NewEvent): JSONEventData {
  const { id, type, schemaVersion, time, data, metadata } = encodeEvent(event);
  const envelope = { schemaVersion, time, ...JSON.parse(metadata) };
  return jsonEvent({ id, type, data: JSON.parse(data) as JSONType, metadata: envelope });
}

export function toStoredEvent(record: RecordedEvent, streamPrefix: string): StoredEvent {
  const { schemaVersion, time, ...metadata } = JSON.parse(text(record.getCustomMetadata_asU8()));
  return {
    id: idOf(record),
    type: record.getMetadataMap().get("type") as string,
    schemaVersion,
    time,
    data: JSON.parse(text(record.getData_asU8())),
    metadata,
    stream: text(record.getStreamIdentifier()?.getStreamName_asU8()).slice(streamPrefix.length),
    version: Number(record.getStreamRevision()) + 1,
    position: positionOf(record),
  };
}

function idOf(record: RecordedEvent): string {
  return record.getId()?.getString() as string;
}

function text(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}
