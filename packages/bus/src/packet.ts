import { headers as createHeaders, type MsgHdrs } from "@nats-io/nats-core";
import { formatBytes, Problem } from "@skillplane/contracts";
import type { Message } from "./bus.ts";
import { jsonMessage, orThrow } from "./calls/protocol.ts";

/** A message as NATS carries it. */
export interface Packet {
  data: Uint8Array;
  headers?: MsgHdrs;
}

/** Marks a reply that the bus made itself, because the handler gave none that it could send. */
const faultHeader = "skillplane-bus-fault";

export function pack(message: Message, maxPayload: number): Packet {
  let headers: MsgHdrs | undefined;
  let bytes = message.body.length;
  for (const [name, value] of Object.entries(message.headers)) {
    headers ??= createHeaders();
    try {
      headers.append(name, value);
    } catch {
      throw new Problem(
        "invalid_input",
        `The header ${JSON.stringify(name)} needs a plain ASCII name and a value on one line.`,
      );
    }
  }
  if (headers) bytes += new TextEncoder().encode(headers.toString()).length;
  if (bytes > maxPayload) {
    throw new Problem(
      "limit_exceeded",
      `A message of ${bytes} bytes is past the bus's limit of ` +
        `${formatBytes(maxPayload)}. Send or ask for less at a time.`,
    );
  }
  return { data: message.body, headers };
}

export function unpack(packet: {
  data: Uint8Array;
  headers?: Iterable<[string, string[]]>;
}): Message {
  const headers: Record<string, string> = {};
  for (const [name, [value = ""]] of packet.headers ?? []) headers[name.toLowerCase()] = value;
  return { headers, body: packet.data };
}

export function packFault(problem: Problem, maxPayload: number): Packet {
  return pack(
    jsonMessage(problem, { ...problem.headers, [faultHeader]: problem.code }),
    maxPayload,
  );
}

export function throwIfFault(reply: Message): void {
  if (reply.headers[faultHeader]) orThrow(reply);
}
