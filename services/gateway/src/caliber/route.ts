import type { Client } from "@skillplane/client";
import type { CallOptions, Operation, Scope } from "@skillplane/contracts";

export interface Exchange {
  client: Client;
  /** The name of the caller's token. */
  user: string;
  /** The path's `:id`. */
  id: string;
  query: unknown;
  /** The JSON object, or the fields of a form. */
  body: Record<string, unknown>;
  /** Carries the request's Idempotency-Key. Pass it to the one call of the route that writes. */
  writeOptions: CallOptions;
}

export type Answer =
  { status?: number; data: unknown } | { zip: { fileName: string; data: string } };

export interface Route {
  method: "get" | "post" | "patch";
  path: string;
  /** What the route translates to. It has this operation's scope and limit on size. */
  operation: Operation;
  /** Where CALIBER asks for more than the operation does. */
  scope?: Scope;
  answer(exchange: Exchange): Promise<Answer>;
}
