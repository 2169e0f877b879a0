import {
  includesScope,
  newTrace,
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
  /** When that token expires. */
  expiresAt?: string | undefined;
}

/** For what the server does by itself, such as seeding. */
export function systemActor(tenant: string): Actor {
  return { tenant, scope: "owner", name: "skillplane", trace: newTrace() };
}

export function requireScope(actor: { scope: Scope }, needed: Scope, action: string): void {
  if (includesScope(actor.scope, needed)) return;
  throw new Problem(
    "forbidden",
    `${action} needs the ${needed} scope, and this token has ${actor.scope}.`,
  );
}
