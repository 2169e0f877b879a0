import { orRefuse, Problem } from "@skillplane/contracts";
import { errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { LRUCache } from "lru-cache";
import { type Grant, hashToken, type TokenIssuer, UnknownToken } from "../access/tokens.ts";
import { grantOf, type OidcGrant } from "./claims.ts";
import type { OidcSettings } from "./settings.ts";

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;
const MAX_REMEMBERED = 20_000;
/** For `nbf`, from a provider whose clock is ahead. Expiry is exact. */
const CLOCK_TOLERANCE_SECONDS = 30;

/** The access tokens of a company's identity provider. Each one's signature is checked once. */
export class OidcTokens implements TokenIssuer {
  readonly #settings: OidcSettings;
  readonly #keys: JWTVerifyGetKey;
  readonly #verified = new LRUCache<string, OidcGrant>({ max: MAX_REMEMBERED });

  constructor(settings: OidcSettings, keys: JWTVerifyGetKey) {
    this.#settings = settings;
    this.#keys = keys;
  }

  recognises(token: string): boolean {
    return JWT.test(token);
  }

  async authenticate(token: string): Promise<Grant> {
    const hash = hashToken(token);
    let grant = this.#verified.get(hash);
    if (!grant) {
      grant = orRefuse(grantOf(await this.#verify(token), this.#settings));
      this.#verified.set(hash, grant);
    }
    if (Date.parse(grant.expiresAt) <= Date.now()) throw expired();
    return grant;
  }

  recall(token: string): Grant | undefined {
    return this.#verified.peek(hashToken(token));
  }

  async #verify(token: string): Promise<JWTPayload> {
    const { issuer, audience } = this.#settings;
    try {
      const { payload } = await jwtVerify(token, this.#keys, {
        issuer,
        audience,
        requiredClaims: ["exp", "sub"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      return payload;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw expired();
      if (!(error instanceof errors.JOSEError)) throw error;
      throw new UnknownToken(`The access token is not valid: ${error.message}.`);
    }
  }
}

function expired(): Problem {
  return new Problem("unauthenticated", "The access token has expired. Sign in again.");
}
