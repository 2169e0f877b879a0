import { z } from "zod";
import type { Scope } from "./access/scope.ts";
import { describeIssue } from "./issue-messages.ts";
import { formatBytes, limits } from "./limits.ts";
import { Problem } from "./problem.ts";

export interface HttpRoute {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `/api/v1`. A `{placeholder}` names an input field. */
  path: string;
  /** The HTTP status of a success. The default is 200. */
  status?: number;
  /** The request body is this base64 input field as raw bytes; the rest is in the query. */
  upload?: { field: string; mediaType: string };
  /** The response body is the output's base64 `data` as raw bytes, named by its `fileName`. */
  download?: { mediaType: string };
}

interface Declaration {
  summary: string;
  scope: Scope;
  /** A token that is bound to a source may call it. Otherwise such a token may only read. */
  forSources?: boolean;
  /** The `skillsOnly` token of a shared URL may call it, to list or download skills. */
  forSharing?: boolean;
  http: HttpRoute;
  input: z.ZodObject;
  output: z.ZodObject;
  /** The largest JSON input. */
  maxBytes?: number;
  /** How long callers wait for a reply unless they say otherwise. */
  timeoutMs?: number;
}

export interface Operation extends Declaration {
  service: string;
  /** In snake case: the last token of the bus subject, and the OpenAPI operation id. */
  name: string;
  maxBytes: number;
  timeoutMs: number;
}

export type Input<O extends Operation> = z.input<O["input"]>;
export type ParsedInput<O extends Operation> = z.output<O["input"]>;
export type Output<O extends Operation> = z.output<O["output"]>;

const DEFAULTS = { maxBytes: 2 * limits.busMessageBytes, timeoutMs: 30_000 };

/** Declares a service's operations. Each key is also the name of the SDK's method. */
export function defineOperations<const D extends Record<string, Declaration>>(
  service: string,
  declarations: D,
): { [Key in keyof D]: Operation & Pick<D[Key], "input" | "output"> } {
  const entries = Object.entries(declarations).map(([key, declaration]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return [key, { ...DEFAULTS, ...declaration, service, name }];
  });
  return Object.fromEntries(entries);
}

/** Only a read may be refused for the size of its reply. A write has already taken effect. */
export function isRead({ scope, http }: Operation): boolean {
  return scope === "viewer" || http.method === "GET";
}

export function requestTooLarge(operation: Operation): Problem {
  const limit = operation.http.upload ? limits.uploadBytes : operation.maxBytes;
  return new Problem(
    "limit_exceeded",
    `The request is past the limit of ${formatBytes(limit)} for ${operation.name}.`,
  );
}

const MAX_REPORTED_ISSUES = 10;

/** Checks a value against a schema, and refuses it with each field's fault. */
export function parseInput<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;

  const issues = result.error.issues.slice(0, MAX_REPORTED_ISSUES);
  const errors = issues.map(({ path, message }) => ({
    field: z.core.toDotPath(path),
    message: message.slice(0, 500),
  }));
  const detail = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const pastLimit = issues.some((issue) => issue.code === "custom" && issue.params?.limit);
  throw new Problem(pastLimit ? "limit_exceeded" : "invalid_input", detail.join("; "), { errors });
}
