import { randomUUID } from "node:crypto";
import { includesScope, Problem, type Scope, type TraceContext } from "@skillplane/contracts";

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

/** Gives a request that came with no trace one of its own, so that its events can be related. */
export function newTrace(): TraceContext {
  const randomHex = (): string => randomUUID().replaceAll("-", "");
  return { traceparent: `00-${randomHex()}-${randomHex().slice(16)}-00` };
}
