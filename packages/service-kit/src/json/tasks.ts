import { hash } from "node:crypto";
import {
  JsonMeter,
  type Operation,
  operations,
  parseInput,
  parseJson,
} from "@skillplane/contracts";

/** Past this many values, parsing them again is quicker than copying them between threads. */
const FEW_VALUES = 2000;
/** Values that average this many bytes are quicker to copy than to parse, however many they are. */
const LONG_VALUE_BYTES = 256;

const decoder = new TextDecoder();

/** A JSON value, in whichever form the thread that receives it can take in sooner. */
export type ThreadPayload<Value> = { value: Value } | { json: string };

export interface ReadInput {
  input: Record<string, unknown>;
  /** For a request with an idempotency key. */
  digest: string | undefined;
}

export function hasFewValues(bytes: Uint8Array): boolean {
  const few = Math.max(FEW_VALUES, bytes.length / LONG_VALUE_BYTES);
  return new JsonMeter(few).limitPassedBy(bytes) === undefined;
}

export function encode(value: unknown): Uint8Array {
  return Buffer.from(JSON.stringify(value));
}

export function readInput(operation: Operation, body: Uint8Array, hasKey: boolean): ReadInput {
  const input = parseInput(operation.input, parseJson(body));
  return { input, digest: hasKey ? digestOf(operation, input) : undefined };
}

export function inputPayload(
  name: string,
  body: Uint8Array,
  hasKey: boolean,
): ThreadPayload<ReadInput> {
  const operation = Object.values(operations).find((each) => each.name === name) as Operation;
  return toPayload(readInput(operation, body, hasKey), body);
}

export function bodyPayload(body: Uint8Array): ThreadPayload<unknown> {
  return toPayload(parseJson(body), body);
}

export function replyPayload(reply: Uint8Array): ThreadPayload<unknown> {
  const json = decoder.decode(reply);
  return hasFewValues(reply) ? { value: JSON.parse(json) } : { json };
}

function toPayload<Value>(value: Value, source: Uint8Array): ThreadPayload<Value> {
  return hasFewValues(source) ? { value } : { json: JSON.stringify(value) };
}

/** `after` is left out, since a retry may well have seen more of the log. */
function digestOf(operation: Operation, { after, ...input }: Record<string, unknown>): string {
  return hash("sha256", operation.name + JSON.stringify(input));
}
