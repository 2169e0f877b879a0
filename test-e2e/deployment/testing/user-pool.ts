import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

const POOL_PATH = "/eu-west-1_Pool";
const ADA = { sub: "91192d26-7031", "cognito:groups": ["authors", "finance"] };

type Answer = (request: IncomingMessage, response: ServerResponse) => unknown;

async function listen(answer: Answer) {
  const server = createServer((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/**
 * A mock of a Cognito user pool, at which Ada is signed in already. It has the traits that a generic
 * provider lacks: its endpoints are on another origin than its issuer, an access token has no `aud`
 * unless a resource was asked for, and an ID token has a nonce that nobody sent.
 */
export async function startUserPool() {
  const { privateKey, publicKey } = await generateKeyPair("RS256");
  const keys = [await exportJWK(publicKey)];
  const requestsByCode = new Map<string, URLSearchParams>();
  const state = { isDown: false };

  const domain = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, domain.origin);
    if (pathname === "/oauth2/authorize") authorize(searchParams, response);
    else if (pathname === "/oauth2/token") redeem(request, response);
    else sendJson(response, 404, {});
  });
  const pool = await listen(({ url }, response) => {
    if (state.isDown) sendJson(response, 503, {});
    else if (url === `${POOL_PATH}/.well-known/jwks.json`) sendJson(response, 200, { keys });
    else if (url === `${POOL_PATH}/.well-known/openid-configuration`) describe(response);
    else sendJson(response, 400, {});
  });
  const issuer = pool.origin + POOL_PATH;

  function describe(response: ServerResponse) {
    sendJson(response, 200, {
      issuer,
      jwks_uri: `${issuer}/.well-known/jwks.json`,
      authorization_endpoint: `${domain.origin}/oauth2/authorize`,
      token_endpoint: `${domain.origin}/oauth2/token`,
      response_types_supported: ["code", "token"],
      subject_types_supported: ["public"],
      id_token_signing_alg_values_supported: ["RS256"],
    });
  }

  function authorize(asked: URLSearchParams, response: ServerResponse) {
    const code = randomUUID();
    requestsByCode.set(code, asked);
    const callback = new URL(asked.get("redirect_uri"));
    callback.searchParams.set("code", code);
    if (asked.has("state")) callback.searchParams.set("state", asked.get("state"));
    response.writeHead(302, { location: callback.href }).end();
  }

  async function redeem(request: IncomingMessage, response: ServerResponse) {
    const form = new URLSearchParams(await text(request));
    const asked = requestsByCode.get(form.get("code"));
    const challenge = hash("sha256", form.get("code_verifier") ?? "", "base64url");
    if (asked?.get("code_challenge") !== challenge) {
      return sendJson(response, 400, { error: "invalid_grant" });
    }
    const clientId = asked.get("client_id");
    sendJson(response, 200, {
      token_type: "Bearer",
      expires_in: 600,
      id_token: await idToken(clientId),
      access_token: await accessToken(clientId, {
        scope: asked.get("scope"),
        aud: asked.get("resource") ?? undefined,
      }),
    });
  }

  const sign = (claims: object) =>
    new SignJWT({ iss: issuer, ...ADA, ...claims })
      .setProtectedHeader({ alg: "RS256" })
      .setIssuedAt()
      .setExpirationTime("10m")
      .sign(privateKey);
  const accessToken = (clientId: string, claims = {}) =>
    sign({ token_use: "access", client_id: clientId, username: "ada.lovelace", ...claims });
  const idToken = (clientId: string) =>
    sign({ token_use: "id", aud: clientId, nonce: randomUUID() });

  function stop() {
    for (const { server } of [pool, domain]) server.close().closeAllConnections();
  }

  return { issuer, domain: domain.origin, state, accessToken, idToken, stop };
}
