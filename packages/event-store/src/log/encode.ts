import { formatBytes, limits, Problem } from "@skillplane/contracts";
import type { NewEvent, StoredEvent } from "./event-log.ts";

/** Well inside what a PostgreSQL index entry can hold. */
const MAX_STREAM_BYTES = 1024;

/** An event whose data and metadata are JSON text, which is stored as it is. */
export interface EncodedEvent extends Omit<NewEvent, "data" | "metadata"> {
  data: string;
  metadata: string;
}

export function checkStreamName(stream: string): void {
  checkText(stream, "A stream name");
  if (Buffer.byteLength(stream) > MAX_STREAM_BYTES) {
    throw new Problem(
      "limit_exceeded",
      `A stream name may take ${formatBytes(MAX_STREAM_BYTES)} at most. Use a shorter name.`,
    );
  }
}

/** Refuses an event that would later stop a projection or the relay. */
export function encodeEvent(event: NewEvent): EncodedEvent {
  const { id, type, schemaVersion, time, data = null, metadata } = event;
  const envelope = { id, type, schemaVersion, time };
  const encoded = { id, type, schemaVersion, time, data: toJson(data), metadata: toJson(metadata) };

  const bytes =
    Buffer.byteLength(toJson(envelope)) +
    Buffer.byteLength(encoded.data) +
    Buffer.byteLength(encoded.metadata);
  if (bytes > limits.eventBytes) {
    throw new Problem(
      "limit_exceeded",
      `The ${type} event takes ${formatBytes(bytes)}, over the limit of ` +
        `${formatBytes(limits.eventBytes)} for one event. Make the change smaller.`,
    );
  }
  return encoded;
}

/** Lists each field, since an object spread here costs more than parsing the JSON. */
export function decodeEvent(
  event: EncodedEvent,
  { stream, version, position }: Pick<StoredEvent, "stream" | "version" | "position">,
): StoredEvent {
  const { id, type, schemaVersion, time } = event;
  const [data, metadata] = [JSON.parse(event.data), JSON.parse(event.metadata)];
  return { id, type, schemaVersion, time, data, metadata, stream, version, position };
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  // JSON escapes a NUL and a lone surrogate in this form, so text without it needs no closer look.
  if (!json.includes("\\u")) return json;
  return JSON.stringify(value, (key: string, member: unknown) => {
    checkText(key, "A field name");
    if (typeof member === "string") checkText(member, `The field "${key}"`);
    return member;
  });
}

function checkText(text: string, subject: string): void {
  if (text.includes("\0")) {
    throw new Problem("invalid_input", `${subject} contains a NUL character. Remove it.`);
  }
  if (!text.isWellFormed()) {
    throw new Problem(
      "invalid_input",
      `${subject} contains a lone surrogate, which is half of a Unicode character. Remove it.`,
    );
  }
}
