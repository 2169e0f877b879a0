import type { CompanyLogin } from "@skillplane/contracts";
import * as oauth from "oauth4webapi";

/** The state of a sign-in, which is kept while the browser is at the identity provider. */
export interface Attempt {
  login: CompanyLogin;
  redirectUri: string;
  state: string;
  verifier: string;
}

/** The server takes an http issuer only on loopback. */
function optionsFor({ issuer }: CompanyLogin): { [oauth.allowInsecureRequests]: boolean } {
  return { [oauth.allowInsecureRequests]: new URL(issuer).protocol === "http:" };
}

async function discover(login: CompanyLogin): Promise<oauth.AuthorizationServer> {
  const issuer = new URL(login.issuer);
  const response = await oauth.discoveryRequest(issuer, optionsFor(login)).catch(() => {
    throw new Error(`${issuer.origin} cannot be reached, or does not allow this page's origin.`);
  });
  return oauth.processDiscoveryResponse(issuer, response);
}

/** The provider's page to go to, for the authorization code flow with PKCE. */
export async function beginAttempt(
  login: CompanyLogin,
  redirectUri: string,
): Promise<{ attempt: Attempt; url: URL }> {
  const url = new URL((await discover(login)).authorization_endpoint ?? "");
  oauth.checkProtocol(url, !optionsFor(login)[oauth.allowInsecureRequests]);
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  const parameters = {
    ...login.parameters,
    client_id: login.clientId,
    response_type: "code",
    redirect_uri: redirectUri,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return { attempt: { login, redirectUri, state, verifier }, url };
}

/** Checks that the answer belongs to the attempt, and trades its code for an access token. */
export async function redeemAnswer(attempt: Attempt, answer: URL): Promise<string> {
  const { login, redirectUri, state, verifier } = attempt;
  const { resource } = login.parameters;
  const provider = await discover(login);
  const client = { client_id: login.clientId };
  try {
    const response = await oauth.authorizationCodeGrantRequest(
      provider,
      client,
      oauth.None(),
      oauth.validateAuthResponse(provider, client, answer, state),
      redirectUri,
      verifier,
      // RFC 8707 has the resource named in both requests.
      { ...optionsFor(login), additionalParameters: resource ? { resource } : {} },
    );
    // The code flow's own check refuses an ID token with a nonce that was not asked for, which
    // Cognito adds for a federated user. The console makes no use of the ID token.
    const tokens = await oauth.processGenericTokenEndpointResponse(provider, client, response);
    return tokens.access_token;
  } catch (error) {
    const isRefusal =
      error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError;
    if (!isRefusal) throw error;
    throw new Error(`The provider answered: ${error.error_description ?? error.error}`);
  }
}
