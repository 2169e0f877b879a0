import { Problem } from "@skillplane/contracts";
import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import { z } from "zod";
import type { Logger } from "../runtime/logger.ts";
import { type OidcSettings, providerUrl } from "./settings.ts";

const FETCH_MS = 2000;
/** An unknown key id makes the keys be fetched again, but no more often than this. */
const REFETCH_MS = 5000;

/** The provider's signing keys. They are fetched on first use, so a start needs no provider. */
export function providerKeys({ issuer, jwksUrl }: OidcSettings, logger: Logger): JWTVerifyGetKey {
  let keys: Promise<JWTVerifyGetKey> | undefined;
  let failedAt = Number.NEGATIVE_INFINITY;

  async function open(): Promise<JWTVerifyGetKey> {
    const url = new URL(jwksUrl ?? (await discoverKeys(issuer)));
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

async function discoverKeys(issuer: string): Promise<string> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MS), redirect: "error" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const metadata = z.object({ issuer: z.literal(issuer), jwks_uri: providerUrl });
  return metadata.parse(await response.json()).jwks_uri;
}
