import { setImmediate as nextTurn } from "node:timers/promises";
import { readJson } from "@skillplane/bus";
import { type Operation, parseJson } from "@skillplane/contracts";
import { offloadTo, transferable } from "../offload/offload.ts";
import * as tasks from "./tasks.ts";

// Encodes and decodes JSON, on a worker thread if it is large. Decoding may transfer the body's
// memory to that thread, so do not read a body after decoding it.

const offload = offloadTo<typeof tasks>("json-tasks");

/** This much JSON takes a few milliseconds at worst. */
const SMALL_BYTES = 512 * 1024;
/** Copying one value to a thread takes about as long as writing this many characters as JSON. */
const CHARACTERS_PER_VALUE = 30;

/** Whether a body can be parsed and checked without holding up other requests. */
export function isSmallJson(body: Uint8Array): boolean {
  return body.length <= SMALL_BYTES && tasks.hasFewValues(body);
}

export async function encodeJson(tenant: string, value: unknown): Promise<Uint8Array> {
  return gainFromThread(value) > SMALL_BYTES
    ? offload(tenant, "encode", value)
    : tasks.encode(value);
}

/** A request's body as its operation's input, or a refusal. */
export async function decodeInput(
  tenant: string,
  operation: Operation,
  body: Uint8Array,
  hasKey: boolean,
): Promise<tasks.ReadInput> {
  if (isSmallJson(body)) return tasks.readInput(operation, body, hasKey);
  return fromPayload(
    await offload(tenant, "inputPayload", operation.name, transferable(body), hasKey),
  );
}

/** A request's body, held to the limits on JSON. */
export async function decodeBody(tenant: string, body: Uint8Array): Promise<unknown> {
  if (isSmallJson(body)) return parseJson(body);
  return fromPayload(await offload(tenant, "bodyPayload", transferable(body)));
}

/** A service's reply or a stored document, to which no limit applies. */
export async function decodeReply(tenant: string, reply: Uint8Array): Promise<unknown> {
  if (reply.length <= 4 * SMALL_BYTES) return readJson(reply);
  return fromPayload(await offload(tenant, "replyPayload", reply));
}

async function fromPayload<Value>(payload: tasks.ThreadPayload<Value>): Promise<Value> {
  const value = "json" in payload ? JSON.parse(payload.json) : payload.value;
  // Yields to the event loop, so that other requests run between this parse and the caller's work.
  await nextTurn();
  return value;
}

/**
 * Estimates the work that encoding on a worker thread saves the event loop, in characters of JSON:
 * the length of the strings, less the cost of copying each value to the thread.
 */
function gainFromThread(value: unknown): number {
  let gain = -CHARACTERS_PER_VALUE;
  if (typeof value === "string") gain += value.length;
  else if (typeof value === "object" && value !== null) {
    for (const child of Object.values(value)) gain += gainFromThread(child);
  }
  return gain;
}
