import { hash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isEtag, type Operation, Problem } from "@skillplane/contracts";

/** A proxy that compresses a response marks its tag as weak. What follows the dot is for caches. */
const ENTITY_TAG = /^(?:W\/)?("?)([\w-]+)(?:\.\w+)?\1$/;

/**
 * The `ETag` header: the output's `etag`, a dot, and a hash of the whole output. The first part
 * guards writes. The hash is for caches, which must also notice changes that `etag` leaves out,
 * such as to labels.
 */
export function entityTag(output: Record<string, unknown>): string | undefined {
  if (typeof output.etag !== "string") return undefined;
  const digest = hash("sha256", JSON.stringify(output));
  return `"${output.etag}.${digest.slice(0, 16)}"`;
}

/** The input, with the fields that a write's `If-Match` and `If-None-Match` stand for. */
export function withPreconditions(
  operation: Operation,
  input: Record<string, unknown>,
  headers: IncomingHttpHeaders,
): Record<string, unknown> {
  if (operation.http.method === "GET") return input;
  const fields = {
    ...fromIfMatch(operation, headers["if-match"]),
    ...fromIfNoneMatch(operation, headers["if-none-match"]),
  };
  for (const [field, value] of Object.entries(fields)) {
    if (field in input && input[field] !== value) {
      throw new Problem("invalid_input", `${field}: differs from its header. Send only one.`);
    }
  }
  return { ...input, ...fields };
}

function fromIfMatch({ name, input }: Operation, header: string | undefined): object {
  if (header === undefined) return {};
  // Passing over a precondition would let its sender believe that the write was guarded.
  if (!("etag" in input.shape)) throw new Problem("invalid_input", `${name} takes no If-Match.`);
  if (header === "*") return { etag: header };

  const tag = ENTITY_TAG.exec(header)?.[2] ?? "";
  if (isEtag(tag)) return { etag: tag };
  if ("baseVersion" in input.shape && /^\d{1,15}$/.test(tag)) return { baseVersion: Number(tag) };
  throw new Problem("invalid_input", "If-Match must hold one ETag from this API.");
}

function fromIfNoneMatch({ name, input, http }: Operation, header: string | undefined): object {
  // An operation that answers 201 only creates, so it already meets `If-None-Match: *`.
  if (header === undefined || (header === "*" && http.status === 201)) return {};
  if (header === "*" && "createOnly" in input.shape) return { createOnly: true };
  throw new Problem("invalid_input", `${name} cannot honour this If-None-Match. Leave it out.`);
}
