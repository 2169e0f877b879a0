import {
  Client,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { expect, onTestFinished } from "vitest";

interface SignIn {
  url: string;
  redirectUrl: string;
  /** Without one, the client registers itself. */
  clientId?: string;
  /** Does the user's part at the provider, and gives the address that they are sent back to. */
  visit(authorizationUrl: URL): Promise<string>;
}

/** Connects the MCP SDK's client, which is told nothing of the provider, through its OAuth flow. */
export async function signInOverMcp({ url, redirectUrl, clientId, visit }: SignIn) {
  const kept: Record<string, never> = {};
  const keep = (name: string) => (value: unknown) => void Object.assign(kept, { [name]: value });
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: {
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => kept.client ?? (clientId && { client_id: clientId }),
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("authorizationUrl"),
  };
  const newClient = () => new Client({ name: "test", version: "1" });
  const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });

  const refused = newTransport();
  await expect(newClient().connect(refused)).rejects.toThrow(UnauthorizedError);
  const authorizationUrl: URL = kept.authorizationUrl;
  await refused.finishAuth(new URL(await visit(authorizationUrl)).searchParams);

  const client = newClient();
  onTestFinished(() => client.close());
  await client.connect(newTransport());
  return { client, asked: Object.fromEntries(authorizationUrl.searchParams) };
}
