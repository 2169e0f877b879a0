import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Logger } from "../runtime/logger.ts";
import { providerUrl } from "./settings.ts";

export const FETCH_MS = 2000;
const KEEP_MS = 10 * 60_000;

interface ProviderMetadata {
  jwks_uri: string;
  token_endpoint?: string | undefined;
}

/** Reads the provider's OpenID Connect discovery document. */
export async function discover(issuer: string): Promise<ProviderMetadata> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MS), redirect: "error" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const metadata = z.object({
    issuer: z.literal(issuer),
    jwks_uri: providerUrl,
    // Tokens can be verified without it, so an unusable one counts as absent.
    token_endpoint: providerUrl.optional().catch(undefined),
  });
  return metadata.parse(await response.json());
}

/**
 * Gives the provider's token endpoint, or undefined until the provider has answered once. From then
 * on it never waits for the provider, and refreshes the answer in the background.
 */
export function tokenEndpointOf(issuer: string, logger: Logger): () => Promise<string | undefined> {
  const cache = new LRUCache<string, ProviderMetadata>({
    max: 1,
    ttl: KEEP_MS,
    allowStale: true,
    noDeleteOnFetchRejection: true,
    allowStaleOnFetchRejection: true,
    fetchMethod: () =>
      discover(issuer).catch((err: unknown) => {
        logger.warn({ err, issuer }, "could not discover the identity provider's token endpoint");
        throw err;
      }),
  });
  return async () => (await cache.fetch(issuer))?.token_endpoint;
}
