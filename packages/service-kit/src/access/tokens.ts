import { hash, randomBytes } from "node:crypto";
import {
  type AccessEvent,
  orRefuse,
  Problem,
  type Recorded,
  type TokenInfo,
  type TokenListing,
  type TokenStatus,
} from "@skillplane/contracts";
import { type DatabaseClock, type Follower, LogRewound } from "@skillplane/event-store";
import type { Events } from "../events/events.ts";
import { CATCH_UP_MS, within } from "../runtime/deadline.ts";
import { throttle } from "./throttle.ts";

export const ACCESS_CATEGORIES = ["tenant", "token"] as const;

/** However many unknown tokens arrive, the log is read for them at most once in this time. */
const REFRESH_MS = 50;

/** What a valid token allows, and on whose behalf. */
export type Grant = TokenInfo;
export type TokenRecord = Omit<TokenListing, "status">;

/** A token that was never issued, unlike an expired or revoked one. Only these count as guesses. */
export class UnknownToken extends Problem {
  constructor(detail: string) {
    super("unauthenticated", detail);
  }
}

/** Checks tokens that Skillplane did not create, such as those of a company's identity provider. */
export interface TokenIssuer {
  recognises(token: string): boolean;
  authenticate(token: string): Promise<Grant>;
  /** The grant that this token last got, if that is still cached. It does not check the token. */
  recall(token: string): Grant | undefined;
}

type Clock = Pick<DatabaseClock, "now">;

interface Tenant {
  name: string;
  createdAt: string;
}

export function generateToken(): string {
  return `skp_${randomBytes(32).toString("base64url")}`;
}

export function hashToken(token: string): string {
  return hash("sha256", token);
}

export function tokenIn(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(authorization ?? "")?.[1];
}

export function bearerToken(authorization: string | undefined): string {
  const token = tokenIn(authorization);
  if (token) return token;
  throw new Problem(
    "unauthenticated",
    "Send a token in the header `Authorization: Bearer <token>`.",
  );
}

/** Every token and tenant, folded from the log into memory, so that a check needs no service. */
export class Tokens {
  readonly #idsByHash = new Map<string, string>();
  readonly #recordsById = new Map<string, TokenRecord>();
  readonly #creatorIds = new Map<string, string>();
  readonly #tenants = new Map<string, Tenant>();
  readonly #issuer: TokenIssuer | undefined;
  readonly #clock: Clock;
  readonly #refresh = throttle(REFRESH_MS, () => within(CATCH_UP_MS, this.follower.catchUp()));
  readonly follower: Follower;

  constructor(events: Events, issuer: TokenIssuer | undefined, clock: Clock) {
    this.#clock = clock;
    this.#issuer = issuer;
    this.follower = events.follow<AccessEvent>({
      name: "access.tokens",
      categories: ACCESS_CATEGORIES,
      apply: (page) => {
        for (const event of page) this.#apply(event);
      },
    });
  }

  get isEmpty(): boolean {
    return this.#recordsById.size === 0;
  }

  all(): TokenRecord[] {
    return [...this.#recordsById.values()];
  }

  tenants(): Tenant[] {
    return [...this.#tenants.values()];
  }

  /** A token's record, whether or not it is still accepted. */
  recordOf(token: string): TokenRecord | undefined {
    const id = this.#idsByHash.get(hashToken(token));
    return id === undefined ? undefined : this.#recordsById.get(id);
  }

  /** The id of the token that created this one, that token's creator, and so on. */
  creatorIdsOf(id: string): string[] {
    const ids: string[] = [];
    for (let next = this.#creatorIds.get(id); next; next = this.#creatorIds.get(next))
      ids.push(next);
    return ids;
  }

  statusOf({ revokedAt, expiresAt }: TokenRecord): TokenStatus {
    if (revokedAt) return "revoked";
    return expiresAt && this.hasPassed(expiresAt) ? "expired" : "active";
  }

  /** By the database's clock, so that every process gives the same answer. */
  hasPassed(time: string): boolean {
    return Date.parse(time) <= this.#clock.now();
  }

  /** Names a token's owner for a log line, even if it is revoked. Never use it to grant access. */
  identify(token: string): Pick<Grant, "id" | "tenant"> | undefined {
    return this.recordOf(token) ?? this.#issuer?.recall(token);
  }

  /** What a token grants at this moment, as far as this process has read the log. */
  check(token: string): Grant | Problem {
    const record = this.recordOf(token);
    if (!record) return new UnknownToken("The token is not valid.");
    const { createdAt, createdBy, revokedAt, ...grant } = record;
    if (this.statusOf(record) === "active") return grant;
    const end = revokedAt ? `was revoked at ${revokedAt}` : `expired at ${record.expiresAt}`;
    return new Problem("unauthenticated", `The token ${end}. Ask an admin for a new one.`);
  }

  async authenticate(token: string): Promise<Grant> {
    this.refuseIfRewound();
    if (this.#issuer?.recognises(token) && !this.recordOf(token)) {
      return this.#ofKnownTenant(await this.#issuer.authenticate(token));
    }
    const known = this.check(token);
    if (!(known instanceof UnknownToken)) return orRefuse(known);
    // The token may be newer than the last event that this process has read.
    await this.#refresh();
    return orRefuse(this.check(token));
  }

  /**
   * After a failover loses recent events, the tokens in memory may be wrong, so all are refused.
   */
  refuseIfRewound(): void {
    if (this.follower.isRewound) throw new LogRewound();
  }

  /** Refuses a company login that names an unknown tenant, since only an owner may create one. */
  async #ofKnownTenant(grant: Grant): Promise<Grant> {
    if (!this.#tenants.has(grant.tenant)) await this.#refresh();
    if (this.#tenants.has(grant.tenant)) return grant;
    const detail = `There is no tenant "${grant.tenant}". Ask an owner to create it.`;
    throw new Problem("forbidden", detail);
  }

  /** The events of 0.1.0 give only the name of a token's creator, not its id. */
  #idNamed(name: string, tenant: string): string | undefined {
    const couldCreate = (record: TokenRecord): boolean =>
      record.scope === "owner" || (record.scope === "admin" && record.tenant === tenant);
    return this.all().findLast((record) => record.name === name && couldCreate(record))?.id;
  }

  #apply({ type, data, time, metadata }: Recorded<AccessEvent>): void {
    if (type === "TenantCreated") {
      this.#tenants.set(data.tenant, { name: data.tenant, createdAt: time });
    } else if (type === "TokenCreated") {
      const { hash: tokenHash, ...grant } = data;
      const creatorId = metadata.tokenId ?? this.#idNamed(metadata.actor, grant.tenant);
      if (creatorId) this.#creatorIds.set(grant.id, creatorId);
      this.#idsByHash.set(tokenHash, grant.id);
      this.#recordsById.set(grant.id, { ...grant, createdAt: time, createdBy: metadata.actor });
    } else if (type === "TokenRevoked") {
      const record = this.#recordsById.get(data.id);
      if (record) this.#recordsById.set(data.id, { ...record, revokedAt: time });
    }
  }
}
