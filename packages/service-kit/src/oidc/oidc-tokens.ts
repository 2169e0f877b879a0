import { orRefuse, Problem } from "@skillplane/contracts";
import {
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  type JWTVerifyResult,
  jwtVerify,
} from "jose";
import { LRUCache } from "lru-cache";
import { type Grant, hashToken, type TokenIssuer, UnknownToken } from "../access/tokens.ts";
import { stringsIn } from "./claims.ts";
import { grantOf, type OidcGrant } from "./grant.ts";
import type { OidcSettings } from "./settings.ts";
import { isIdToken } from "./token-type.ts";

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;
const MAX_REMEMBERED = 20_000;
/** The most team names in the whole cache, since one grant may have hundreds. */
const MAX_REMEMBERED_TEAMS = 400_000;
/** For `nbf`, from a provider whose clock is ahead. Expiry is exact. */
const CLOCK_TOLERANCE_SECONDS = 30;

/** The access tokens of a company's identity provider. Each one's signature is checked once. */
export class OidcTokens implements TokenIssuer {
  readonly #settings: OidcSettings;
  readonly #keys: JWTVerifyGetKey;
  readonly #verified = new LRUCache<string, OidcGrant>({
    max: MAX_REMEMBERED,
    maxSize: MAX_REMEMBERED_TEAMS,
    sizeCalculation: ({ teams }) => teams?.length ?? 1,
  });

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
    const { audiences, clientId, acceptsIdTokens } = this.#settings;
    const verified = await this.#verifySignatureAndIssuer(token);
    if (!acceptsIdTokens && isIdToken(verified, clientId)) {
      throw new UnknownToken(
        "This is an ID token, or has no scope to tell it from one. Send the access token, " +
          "requested with a scope of this API.",
      );
    }
    const { payload } = verified;
    // Cognito sends no `aud` unless the client asked for a resource.
    const claim = payload.aud === undefined && payload.client_id ? "client_id" : "aud";
    if (!stringsIn(payload[claim]).some((value) => audiences.includes(value))) {
      throw new UnknownToken(
        `The access token's "${claim}" claim holds no value of SKILLPLANE_OIDC_AUDIENCE. ` +
          "Request a token for this API, or ask an admin to add the value.",
      );
    }
    return payload;
  }

  async #verifySignatureAndIssuer(token: string): Promise<JWTVerifyResult> {
    try {
      return await jwtVerify(token, this.#keys, {
        issuer: this.#settings.issuer,
        requiredClaims: ["exp", "sub"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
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
