import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";

export const AUDIENCE = "urn:skillplane";
export const CONSOLE_CLIENT = "console";

/** Signs in whoever the button names, as a company's login page would. */
const LOGIN_PAGE = `<!doctype html><title>Company login</title><link rel="icon" href="data:,"><form>
  <button name="as" value="ada">Ada</button>
  <button name="as" value="guest">Guest</button>
  <button name="as" value="">Cancel</button>
</form>`;
const PEOPLE = {
  ada: { email: "ada@example.com", roles: ["authors"], team: "default" },
  guest: {},
};

/** A real OpenID provider on loopback. */
export async function startIdentityProvider(consoleUrl: string) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });

  const provider = new Provider(issuer, {
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ["only-for-tests"] },
    clients: [
      {
        client_id: CONSOLE_CLIENT,
        token_endpoint_auth_method: "none",
        redirect_uris: [`${consoleUrl}/sign-in/callback`],
      },
      {
        client_id: "robot",
        client_secret: "robot",
        grant_types: ["client_credentials"],
        response_types: [],
      },
    ],
    scopes: ["openid", "api"],
    clientBasedCORS: (_, origin) => origin === consoleUrl,
    pkce: { required: () => true },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: (context, { accountId }) =>
      PEOPLE[accountId] ?? JSON.parse(context.oidc.body.claims),
    ttl: {
      ...{ AccessToken: 600, IdToken: 600, Grant: 600, Interaction: 600, Session: 600 },
      ClientCredentials: (context) => Number(context.oidc.body.seconds),
    },
    // The provider's own pages load a font from another host.
    renderError: (context, details) => {
      context.body = details;
    },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      registration: { enabled: true },
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: (_, audience) => ({
          audience,
          scope: "api",
          accessTokenFormat: "jwt",
        }),
      },
    },
  });

  async function interact(request, response) {
    const accountId = new URL(request.url, issuer).searchParams.get("as");
    if (accountId === null) return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
    if (accountId === "")
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope("openid api");
    grant.addResourceScope(params.resource, "api");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const state = { isDown: false };
  const answer = provider.callback();
  server.on("request", (request, response) => {
    if (state.isDown) response.writeHead(503).end();
    else if (request.url.startsWith("/interaction/")) interact(request, response);
    else answer(request, response);
  });

  /** A machine's access token, by the client credentials grant. */
  async function accessToken(claims: object, { resource = AUDIENCE, seconds = 600 } = {}) {
    const response = await fetch(`${issuer}/token`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa("robot:robot")}` },
      body: new URLSearchParams({
        grant_type: "client_credentials",
        resource,
        seconds: String(seconds),
        claims: JSON.stringify(claims),
      }),
    });
    return (await response.json()).access_token as string;
  }

  function stop() {
    server.close().closeAllConnections();
  }

  return { issuer, state, accessToken, stop };
}
