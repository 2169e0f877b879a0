import { limits, Problem } from "@skillplane/contracts";
import type { Message } from "../bus.ts";

/**
 * A body too large for one bus message travels as a parcel: its parts are put in the shared
 * database, and the message carries only this header, as `<id>;<number of parts>`.
 */
export const PARCEL_HEADER = "skillplane-parcel";

/** On a request to write or read one part, as `<id>;<index>`. */
export const PART_HEADER = "skillplane-parcel-part";

/** Every service answers `write` and `read` under this name. */
export const PARCEL_SERVICE = "parcels";

const HEADER_BYTES = 64 * 1024;

/** NATS advises against larger messages, whatever a server allows. */
const LARGEST_MESSAGE = 8 * 1024 * 1024;

/** The largest body that goes in one message, which leaves room for headers. */
function bodyBytes(maxPayload: number): number {
  if (maxPayload === Number.POSITIVE_INFINITY) return maxPayload;
  return Math.min(maxPayload, LARGEST_MESSAGE) - Math.min(HEADER_BYTES, Math.ceil(maxPayload / 4));
}

/** A part is also a row in the database, so it does not grow with the server's limit. */
export function partBytes(maxPayload: number): number {
  return bodyBytes(Math.min(maxPayload, limits.busMessageBytes));
}

export interface ParcelParts {
  write(id: string, index: number, bytes: Uint8Array): Promise<void>;
  read(id: string, index: number): Promise<Uint8Array>;
}

export function parseParcelHeader(value: string | undefined): { id: string; count: number } {
  const match = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12});(\d{1,5})$/.exec(value ?? "");
  if (!match?.[1]) throw new Problem("invalid_input", "A parcel header must be <uuid>;<number>.");
  return { id: match[1], count: Number(match[2]) };
}

/** The message itself if it fits the bus, and otherwise one that points to a parcel. */
export async function pack(
  message: Message,
  parts: ParcelParts,
  maxPayload: number,
): Promise<Message> {
  const { headers, body } = message;
  if (body.length <= bodyBytes(maxPayload)) return message;

  const id = crypto.randomUUID();
  const size = partBytes(maxPayload);
  const count = Math.ceil(body.length / size);
  for (let index = 0; index < count; index++) {
    await parts.write(id, index, body.subarray(index * size, (index + 1) * size));
  }
  return { headers: { ...headers, [PARCEL_HEADER]: `${id};${count}` }, body: new Uint8Array() };
}

/** The body of a message, fetched from its parcel if it has one. */
export async function unpack(message: Message, parts: ParcelParts): Promise<Uint8Array> {
  const header = message.headers[PARCEL_HEADER];
  if (header === undefined) return message.body;

  const { id, count } = parseParcelHeader(header);
  const bodies: Uint8Array[] = [];
  for (let index = 0; index < count; index++) bodies.push(await parts.read(id, index));
  return concat(bodies);
}

/** Not `Buffer.concat`, since the SDK also runs outside Node. */
function concat(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
