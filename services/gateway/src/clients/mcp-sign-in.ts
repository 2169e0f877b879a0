// How an MCP client finds company login: a 401's challenge names the OAuth Protected Resource
// Metadata (RFC 9728), and that names the identity provider and the scopes to ask it for.

import { Problem } from "@skillplane/contracts";
import { type Config, isLoopback, sendProblem, tokenIn } from "@skillplane/service-kit";
import { type Request, type Response, Router } from "express";

export const MCP_PATH = "/mcp";
const METADATA_PATH = "/.well-known/oauth-protected-resource";
/** A name or an address, and a port. Nothing in it needs escaping in a header. */
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i;

/** Has no routes without company login, so that a client gets 404 and asks for a token. */
export function resourceMetadataRoutes(config: Config): Router {
  const router = Router();
  const issuer = config.SKILLPLANE_OIDC_ISSUER;
  if (!issuer) return router;

  // A client that has seen no challenge tries the endpoint's path, and then the root.
  for (const path of [MCP_PATH, ""]) {
    router.get(METADATA_PATH + path, (request, response) => {
      const origin = publicOrigin(request);
      if (!origin) throw new Problem("invalid_input", "The Host header must name this server.");
      response.json({
        resource: origin + path,
        resource_name: "Skillplane",
        authorization_servers: [issuer],
        scopes_supported: scopesOf(config),
        bearer_methods_supported: ["header"],
      });
    });
  }
  return router;
}

/** Sends a refusal of MCP. Only a 401 has the challenge, since signing in again cures no other. */
export function sendWithChallenge(config: Config): (response: Response, problem: Problem) => void {
  return (response, problem) => {
    const challenge = problem.code === "unauthenticated" && challengeFor(response.req, config);
    sendProblem(response, problem, challenge ? { "www-authenticate": challenge } : {});
  };
}

function challengeFor(request: Request, config: Config): string | undefined {
  const origin = publicOrigin(request);
  if (!config.SKILLPLANE_OIDC_ISSUER || !origin) return undefined;
  const parameters = [`resource_metadata="${origin}${METADATA_PATH}${MCP_PATH}"`];
  const scopes = scopesOf(config);
  if (scopes) parameters.push(`scope="${scopes.join(" ")}"`);
  // RFC 6750 gives no error code to a request that has no token.
  if (tokenIn(request.headers.authorization)) parameters.push('error="invalid_token"');
  return `Bearer ${parameters.join(", ")}`;
}

function scopesOf(config: Config): string[] | undefined {
  return config.SKILLPLANE_OIDC_LOGIN_PARAMS.scope?.match(/\S+/g) ?? undefined;
}

/**
 * The origin that the client used, which it demands to find in the metadata. A proxy that ends TLS
 * need not say so, and bearer tokens require TLS, so any host but loopback is taken to have it.
 */
function publicOrigin({ host, hostname, secure }: Request): string | undefined {
  if (!HOST.test(host ?? "")) return undefined;
  const url = `${secure || !isLoopback(hostname) ? "https" : "http"}://${host}`;
  return URL.canParse(url) ? new URL(url).origin : undefined;
}
