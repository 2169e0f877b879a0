import type { IncomingHttpHeaders } from "node:http";
import {
  isJsonObject,
  type Operation,
  operations,
  Problem,
  parseJson,
} from "@skillplane/contracts";
import { withPreconditions } from "./preconditions.ts";

export type Fields = Record<string, unknown>;

/** The parts of an HTTP request from which an operation's input is put together. */
export interface InputParts {
  query: Fields;
  params: Fields;
  body: Buffer;
  /** The field that takes the body as base64, when the body is not JSON. */
  uploadField: string | undefined;
  headers: IncomingHttpHeaders;
}

export function inputOf(operation: Operation, parts: InputParts): Fields {
  const { query, params, uploadField, headers } = parts;
  const body = uploadField
    ? { [uploadField]: parts.body.toString("base64") }
    : objectBody(parseJson(parts.body));
  for (const [name, value] of Object.entries(params)) {
    if (name in body && body[name] !== value) {
      throw new Problem("invalid_input", `${name}: is set by the path, and cannot be changed.`);
    }
  }
  return withPreconditions(operation, { ...query, ...body, ...params }, headers);
}

/** `inputOf` for a worker thread. Returns JSON bytes, which the gateway passes on unread. */
export function encodedInputOf(name: string, parts: InputParts, defaults: Fields): Uint8Array {
  const operation = Object.values(operations).find((each) => each.name === name) as Operation;
  return Buffer.from(JSON.stringify({ ...defaults, ...inputOf(operation, parts) }));
}

export function objectBody(body: unknown): Fields {
  if (isJsonObject(body)) return body;
  throw new Problem("invalid_input", "The request body must be a JSON object.");
}
