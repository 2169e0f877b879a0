import { createHash, randomBytes } from "node:crypto";
import { type AccessEvent, Problem, type Scope } from "@skillplane/contracts";
import type { Follower } from "@skillplane/event-store";
import type { Events } from "../events/events.ts";
import { CATCH_UP_MS, within } from "../runtime/deadline.ts";

export const ACCESS_CATEGORIES = ["tenant", "token"] as const;

export interface Grant {
  id: string;
  name: string;
  tenant: string;
  scope: Scope;
}

export function generateToken(): string {
  return `skp_${randomBytes(32).toString("base64url")}`;
}

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export function bearerToken(authorization: string | undefined): string {
  const token = /^Bearer +(\S+) *$/i.exec(authorization ?? "")?.[1];
  if (token) return token;
  throw new Problem(
    "unauthenticated",
    "Send a token in the header `Authorization: Bearer <token>`.",
  );
}

/** Every token, folded from the log into memory, so that a check needs no other service. */
export class Tokens {
  readonly #grantsByHash = new Map<string, Grant>();
  readonly follower: Follower;

  constructor(events: Events) {
    this.follower = events.follow<AccessEvent>({
      categories: ACCESS_CATEGORIES,
      apply: (page) => {
        for (const event of page) this.#apply(event);
      },
    });
  }

  get isEmpty(): boolean {
    return this.#grantsByHash.size === 0;
  }

  find(token: string): Grant | undefined {
    return this.#grantsByHash.get(hashToken(token));
  }

  async authenticate(token: string): Promise<Grant> {
    const known = this.find(token);
    if (known) return known;
    // The token may be newer than the last event that this process has read.
    await within(CATCH_UP_MS, this.follower.catchUp());
    const fresh = this.find(token);
    if (fresh) return fresh;
    throw new Problem("unauthenticated", "The token is not valid.");
  }

  #apply(event: AccessEvent): void {
    if (event.type !== "TokenCreated") return;
    const { hash, ...grant } = event.data;
    this.#grantsByHash.set(hash, grant);
  }
}
