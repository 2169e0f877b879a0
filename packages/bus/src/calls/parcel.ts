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

/** Leaves room for headers. */
export const PART_BYTES = limits.busMessageBytes - 64 * 1024;

export interface ParcelParts {
  write(id: string, index: number, bytes: Uint8Array): Promise<void>;
  read(id: string, index: number): Promise<Uint8Array>;
}

export function parseParcelHeader(value: string | undefined): { id: string; count: number } {
  const match = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12});(\d{1,3})$/.exec(value ?? "");
  if (!match?.[1]) throw new Problem("invalid_input", "A parcel header must be <uuid>;<number>.");
  return { id: match[1], count: Number(match[2]) };
}

/** The message itself if it fits the bus, and otherwise one that points to a parcel. */
export async function pack(message: Message, parts: ParcelParts): Promise<Message> {
  const { headers, body } = message;
  if (body.length <= PART_BYTES) return message;

  const id = crypto.randomUUID();
  const count = Math.ceil(body.length / PART_BYTES);
  for (let index = 0; index < count; index++) {
    await parts.write(id, index, body.subarray(index * PART_BYTES, (index + 1) * PART_BYTES));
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
  return Buffer.concat(bodies);
}
