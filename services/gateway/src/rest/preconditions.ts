import { createHash } from "node:crypto";
import { type Operation, Problem } from "@skillplane/contracts";

/**
 * The output's version, then a hash of all of it. A skill's details and labels change without a
 * new version, and a cache must not take such a change for none.
 */
export function entityTag({ http: { etag } }: Operation, output: object): string | undefined {
  if (!etag) return undefined;
  const version = etag.reduce<unknown>((value, key) => Reflect.get(Object(value), key), output);
  const hash = createHash("sha256").update(JSON.stringify(output)).digest("hex");
  return `"${version}-${hash.slice(0, 16)}"`;
}

/** The input with the version from `If-Match`, which holds an entity tag or just the number. */
export function withIfMatch(
  { http: { ifMatch: field } }: Operation,
  input: Record<string, unknown>,
  header: string | undefined,
): Record<string, unknown> {
  if (!field || header === undefined || header === "*") return input;

  // A proxy that compresses a response marks its tag as weak.
  const digits = /^(?:W\/)?("?)(\d{1,15})(?:-[\w-]+)?\1$/.exec(header)?.[2];
  if (digits === undefined) {
    const detail = 'If-Match must hold one ETag from this API, or a version number such as "3".';
    throw new Problem("invalid_input", detail);
  }
  const version = Number(digits);
  if (field in input && input[field] !== version) {
    throw new Problem("invalid_input", `${field}: differs from If-Match. Send only one of them.`);
  }
  return { ...input, [field]: version };
}
