import { Problem } from "./problem.ts";

/** W3C Trace Context. */
export interface TraceContext {
  traceparent: string;
  tracestate?: string | undefined;
}

export interface CallOptions {
  /** Repeating a write with the same key returns the first outcome, and changes nothing. */
  idempotencyKey?: string | undefined;
  /** The trace to continue. The SDK takes that of the active OpenTelemetry span unless given. */
  trace?: TraceContext | undefined;
  timeoutMs?: number | undefined;
}

/** The headers that carry a call's options, the same over HTTP and on the bus. */
export function callHeaders({ idempotencyKey, trace }: CallOptions): Record<string, string> {
  const headers: Record<string, string> = {};
  if (idempotencyKey !== undefined) headers["idempotency-key"] = checkedKey(idempotencyKey);
  if (trace) headers.traceparent = trace.traceparent;
  if (trace?.tracestate) headers.tracestate = trace.tracestate;
  return headers;
}

/** An instrumented `fetch` adds its own header after the SDK's, and the two arrive as a list. */
const TRACEPARENT = /(?:^|, ?)(00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})$/;
const TRACESTATE = /^[\x20-\x7e]{1,512}$/;

type Headers = Readonly<Record<string, string | string[] | undefined>>;

export function readIdempotencyKey({ "idempotency-key": key }: Headers): string | undefined {
  return typeof key === "string" ? checkedKey(key) : undefined;
}

/** A malformed trace is ignored, as its standard asks. */
export function readTrace({ traceparent: given, tracestate }: Headers): TraceContext | undefined {
  const traceparent = typeof given === "string" && TRACEPARENT.exec(given)?.[1];
  if (!traceparent) return undefined;
  const hasState = typeof tracestate === "string" && TRACESTATE.test(tracestate);
  return hasState ? { traceparent, tracestate } : { traceparent };
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}

export function spanIdOf(traceparent: string): string {
  return traceparent.slice(36, 52);
}

/** Starts a trace for work that arrived without one, so that its events share a trace id. */
export function newTrace(): TraceContext {
  const id = randomHex(24);
  return { traceparent: `00-${id.slice(0, 32)}-${id.slice(32)}-00` };
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
/** Random bytes are fetched in bulk, since each call to `getRandomValues` is slow. */
const pool = new Uint8Array(4096);
let used = pool.length;

function randomByte(): number {
  if (used === pool.length) {
    crypto.getRandomValues(pool);
    used = 0;
  }
  return pool[used++] as number;
}

/** Used in place of `crypto.randomUUID`, which browsers offer only on secure pages. */
export function randomHex(bytes: number): string {
  let hex = "";
  for (let count = 0; count < bytes; count++) hex += HEX[randomByte()];
  return hex;
}

function checkedKey(key: string): string {
  if (/^[\x20-\x7e]{1,256}$/.test(key)) return key;
  throw new Problem(
    "invalid_input",
    "Idempotency-Key must be 1 to 256 printable ASCII characters.",
  );
}
