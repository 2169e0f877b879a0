import {
  includesScope,
  newTrace,
  type Operation,
  Problem,
  type Scope,
  type TraceContext,
} from "@skillplane/contracts";

/** On whose behalf something is done. */
export interface Actor {
  tenant: string;
  scope: Scope;
  /** The name that history shows. */
  name: string;
  trace: TraceContext;
  /** The request's idempotency key, and a digest of its input. */
  command?: { id: string; digest: string } | undefined;
}

/** An actor who sent a request. */
export interface Caller extends Actor {
  tokenId: string;
  /** For calling other services on this caller's behalf. */
  token: string;
  /** The source that the token is bound to. */
  source?: string | undefined;
  /** The token is a shared URL's. */
  skillsOnly?: boolean | undefined;
  /** When that token expires. */
  expiresAt?: string | undefined;
}

/** For what the server does by itself, such as seeding. */
export function systemActor(tenant: string): Actor {
  return { tenant, scope: "owner", name: "skillplane", trace: newTrace() };
}

/** A token that is bound to a source has its scope for syncing alone: see `requireAccess`. */
export function requireScope(
  { scope, source }: Pick<Caller, "scope" | "source">,
  needed: Scope,
  action: string,
): void {
  if (!includesScope(scope, needed)) {
    const detail = `${action} needs the ${needed} scope, and this token has ${scope}.`;
    throw new Problem("forbidden", detail);
  }
  if (source !== undefined && needed !== "viewer") {
    const detail = `This token is bound to the source "${source}": it can only sync and read.`;
    throw new Problem("forbidden", detail);
  }
}

export function requireAccess(caller: Caller, operation: Operation): void {
  if (caller.skillsOnly && !operation.forSharing) {
    const detail = "This token is for a shared URL, and can only download skills. Use another.";
    throw new Problem("forbidden", detail);
  }
  const holder = operation.forSources ? { scope: caller.scope } : caller;
  requireScope(holder, operation.scope, `The operation ${operation.name}`);
}
