import {
  includesScope,
  newTrace,
  type Operation,
  Problem,
  type Scope,
  type TokenInfo,
  type TraceContext,
} from "@skillplane/contracts";

/** On whose behalf something is done. */
export interface Actor {
  tenant: string;
  scope: Scope;
  /** The name that history shows. */
  name: string;
  /**
   * Identifies the actor in the audit, since names are not unique. Absent for the server itself.
   */
  tokenId?: string | undefined;
  teams?: string[] | undefined;
  /** The source that the token is bound to. */
  source?: string | undefined;
  trace: TraceContext;
  /** The request's idempotency key, and a digest of its input. */
  command?: { id: string; digest: string } | undefined;
}

/** An actor who sent a request. */
export interface Caller extends Actor, Pick<TokenInfo, "skillsOnly" | "expiresAt"> {
  tokenId: string;
  /** For calling other services on this caller's behalf. */
  token: string;
}

/** What decides the operations that a token may call. */
export type Rights = Pick<Caller, "scope" | "source" | "skillsOnly">;

/** For what the server does by itself, such as seeding. */
export function systemActor(tenant: string): Actor {
  return { tenant, scope: "owner", name: "skillplane", trace: newTrace() };
}

/**
 * Throws unless the token has the scope. A token that is bound to a source counts as a viewer here:
 * it has its higher scope only for the sync operations, which `requireAccess` checks.
 */
export function requireScope(holder: Rights, needed: Scope, action: string): void {
  const reason = whyOutOfScope(holder, needed, action);
  if (reason) throw new Problem("forbidden", reason);
}

export function requireAccess(holder: Rights, operation: Operation): void {
  const reason = whyNoAccess(holder, operation);
  if (reason) throw new Problem("forbidden", reason);
}

export function mayCall(holder: Rights, operation: Operation): boolean {
  return whyNoAccess(holder, operation) === undefined;
}

function whyNoAccess(holder: Rights, operation: Operation): string | undefined {
  if (holder.skillsOnly && !operation.forSharing) {
    return "This token is for a shared URL, and can only download skills. Use another.";
  }
  // The handler does the rest: it checks which source this is, and holds a viewer to dry runs.
  if (operation.forSources && holder.source !== undefined) return undefined;
  return whyOutOfScope(holder, operation.scope, `The operation ${operation.name}`);
}

function whyOutOfScope(
  { scope, source }: Rights,
  needed: Scope,
  action: string,
): string | undefined {
  if (!includesScope(scope, needed)) {
    return `${action} needs the ${needed} scope, and this token has ${scope}.`;
  }
  if (source === undefined || needed === "viewer") return undefined;
  return `This token is bound to the source "${source}": it can only sync and read.`;
}
