import { hash } from "node:crypto";
import { isJsonObject, Problem } from "@skillplane/contracts";

/** Pass only the state that a change would overwrite, so that unrelated writes do not conflict. */
export function etagOf(state: unknown): string {
  return hash("sha256", JSON.stringify(state, sortKeys)).slice(0, 16);
}

export function withEtag<State extends object>(state: State): State & { etag: string } {
  return { ...state, etag: etagOf(state) };
}

export interface Precondition {
  /** The etag that the caller read, or `*` for any. Without one, the change is unconditional. */
  expected: string | undefined;
  /** The etag now, unless the thing does not exist. */
  actual: string | undefined;
  /** The thing, as in "the policy". */
  what: string;
  extensions?: Record<string, unknown>;
}

export function checkEtag(precondition: Precondition): Problem | undefined {
  const { expected, actual, what, extensions } = precondition;
  if (expected === undefined || expected === actual) return undefined;
  if (actual === undefined)
    return new Problem("stale", `Cannot change ${what}: it does not exist.`);
  if (expected === "*") return undefined;
  const detail = `Someone has changed ${what} since you read it. Read it again, and repeat your change.`;
  return new Problem("stale", detail, extensions);
}

/**
 * Refuses a decision whose etag is stale. One that changes nothing always passes, so that a retry
 * after a lost reply, which still has the old etag, succeeds.
 */
export function unlessStale<Event>(
  decision: Event[] | Problem,
  precondition: Precondition,
): Event[] | Problem {
  if (decision instanceof Problem || decision.length === 0) return decision;
  return checkEtag(precondition) ?? decision;
}

/** A store need not give an object's keys back in the order that they were written in. */
function sortKeys(_key: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
