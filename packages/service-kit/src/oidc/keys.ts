import { Problem } from "@skillplane/contracts";
import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import type { Logger } from "../runtime/logger.ts";
import { discover, FETCH_MS } from "./discovery.ts";
import type { OidcSettings } from "./settings.ts";

/** An unknown key id makes the keys be fetched again, but no more often than this. */
const REFETCH_MS = 5000;

/** The provider's signing keys. They are fetched on first use, so a start needs no provider. */
export function providerKeys({ issuer, jwksUrl }: OidcSettings, logger: Logger): JWTVerifyGetKey {
  let keys: Promise<JWTVerifyGetKey> | undefined;
  let failedAt = Number.NEGATIVE_INFINITY;

  async function open(): Promise<JWTVerifyGetKey> {
    const url = new URL(jwksUrl ?? (await discover(issuer)).jwks_uri);
    return createRemoteJWKSet(url, { timeoutDuration: FETCH_MS, cooldownDuration: REFETCH_MS });
  }

  return async (header, token) => {
    keys ??= open().catch((error: unknown) => {
      keys = undefined;
      throw error;
    });
    try {
      return await (await keys)(header, token);
    } catch (err) {
      if (isFaultOfToken(err)) throw err;
      if (performance.now() - failedAt > REFETCH_MS) {
        failedAt = performance.now();
        logger.warn({ err, issuer }, "could not fetch the identity provider's keys");
      }
      throw new Problem("unavailable", "The identity provider's keys cannot be fetched just now.");
    }
  };
}

function isFaultOfToken(error: unknown): boolean {
  const { JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported } = errors;
  return [JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported].some(
    (kind) => error instanceof kind,
  );
}
