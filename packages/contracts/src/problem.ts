import { z } from "zod";

const kinds = {
  invalid_input: { status: 400, title: "Invalid input" },
  invalid_skill: { status: 400, title: "Invalid skill" },
  invalid_contract: { status: 400, title: "Invalid contract" },
  unsafe_package: { status: 400, title: "Unsafe package" },
  secret_found: { status: 400, title: "Secret found" },
  reserved_name: { status: 400, title: "Reserved name" },
  unauthenticated: { status: 401, title: "Not authenticated" },
  forbidden: { status: 403, title: "Forbidden" },
  policy_refused: { status: 403, title: "Refused by policy" },
  not_found: { status: 404, title: "Not found" },
  not_included: { status: 404, title: "Not among the skills of the agent or label" },
  request_timeout: { status: 408, title: "Request body too slow", retryable: true },
  name_taken: { status: 409, title: "Name taken" },
  version_taken: { status: 409, title: "Version taken" },
  breaking_change: { status: 409, title: "Breaking contract change" },
  archived: { status: 409, title: "Skill archived" },
  in_use: { status: 409, title: "Skill in use" },
  held: { status: 409, title: "Skill held" },
  gated: { status: 409, title: "Version gated" },
  not_waiting: { status: 409, title: "Version does not wait for approval" },
  no_rollback_target: { status: 409, title: "Nothing to roll back to" },
  last_owner: { status: 409, title: "Last owner token" },
  wrong_job_status: { status: 409, title: "Not possible in the job's status" },
  stale_candidate: { status: 409, title: "Candidate made from an older version" },
  superseded: { status: 409, title: "Replaced by a newer request" },
  write_conflict: { status: 409, title: "Write conflict", retryable: true },
  purged: { status: 410, title: "Version purged" },
  stale: { status: 412, title: "Changed since it was read" },
  limit_exceeded: { status: 413, title: "Limit exceeded" },
  idempotency_mismatch: { status: 422, title: "Idempotency key reused" },
  rate_limited: { status: 429, title: "Too many requests", retryable: true },
  internal: { status: 500, title: "Internal error" },
  unavailable: { status: 503, title: "Service unavailable", retryable: true },
  timeout: { status: 504, title: "Timed out", retryable: true },
} as const;

export const PROBLEM_MEDIA_TYPE = "application/problem+json";

export type ProblemCode = keyof typeof kinds;

/** RFC 9457 problem details: the one error shape, over HTTP and on the bus. */
export const problemDetails = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.enum(Object.keys(kinds) as ProblemCode[]),
  retryable: z.boolean(),
});
export type ProblemDetails = z.infer<typeof problemDetails>;

/** A refusal whose message is safe to show to the caller. Any other error is a fault. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly code: ProblemCode;
  readonly extensions: Readonly<Record<string, unknown>>;

  constructor(code: ProblemCode, detail: string, extensions: Record<string, unknown> = {}) {
    super(detail);
    this.code = code;
    this.extensions = extensions;
  }

  static fromJSON(details: ProblemDetails): Problem {
    const { type, title, status, retryable, code, detail, ...extensions } = details;
    return new Problem(code, detail, extensions);
  }

  get status(): number {
    return kinds[this.code].status;
  }

  /** Whether sending the same request again may succeed. */
  get retryable(): boolean {
    return "retryable" in kinds[this.code];
  }

  /** The headers to send with the problem, over HTTP and on the bus. */
  get headers(): Record<string, string> {
    const { retryAfter } = this.extensions;
    return {
      "content-type": PROBLEM_MEDIA_TYPE,
      ...(this.code === "unauthenticated" && { "www-authenticate": "Bearer" }),
      ...(typeof retryAfter === "number" && { "retry-after": String(retryAfter) }),
    };
  }

  toJSON(): ProblemDetails {
    return {
      ...this.extensions,
      type: `urn:skillplane:problem:${this.code}`,
      ...kinds[this.code],
      detail: this.message,
      code: this.code,
      retryable: this.retryable,
    };
  }
}

export function isProblem(error: unknown, ...codes: ProblemCode[]): error is Problem {
  return error instanceof Problem && (codes.length === 0 || codes.includes(error.code));
}

/** Skillplane cannot answer just now, whatever the request holds. */
export function isOutage(error: unknown): error is Problem {
  return isProblem(error) && (error.status >= 500 || error.code === "rate_limited");
}

/** Throws the result if it is a `Problem`. Rules return their refusals, and handlers throw them. */
export function orRefuse<T>(result: T | Problem): T {
  if (result instanceof Problem) throw result;
  return result;
}

/** The reverse of `orRefuse`: returns a `Problem` that `work` throws. Other errors pass through. */
export function catchRefusal<T>(work: () => T): T | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}
