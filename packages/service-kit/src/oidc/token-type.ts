import type { JWTVerifyResult } from "jose";
import { stringsIn } from "./claims.ts";

/** RFC 9068. */
const ACCESS_TOKEN_MEDIA_TYPE = /^(application\/)?at\+jwt$/i;
const ONLY_IN_ID_TOKENS = ["at_hash", "c_hash"];
/** Entra ID gives an application's own token no scopes, but says how the client authenticated. */
const ONLY_IN_ACCESS_TOKENS = ["scope", "scp", "azpacr", "appidacr"];

/**
 * Tells an ID token from an access token. The audience cannot, where one registration is both the
 * client and the API, and no one mark is common to all providers. The surest evidence comes first.
 */
export function isIdToken(
  { protectedHeader, payload: claims }: JWTVerifyResult,
  clientId: string | undefined,
): boolean {
  const has = (name: string): boolean => claims[name] !== undefined;

  // Cognito states the type in `token_use`, and Keycloak in `typ`.
  if (claims.token_use === "id" || claims.typ === "ID") return true;
  if (claims.token_use === "access" || claims.typ === "Bearer") return false;
  if (ACCESS_TOKEN_MEDIA_TYPE.test(protectedHeader.typ ?? "")) return false;

  if (ONLY_IN_ID_TOKENS.some(has)) return true;
  if (ONLY_IN_ACCESS_TOKENS.some(has)) return false;

  const isForClient = stringsIn(claims.aud).some((aud) => aud === clientId || aud === claims.azp);
  // An ID token of Entra ID may have no mark at all, but each of its access tokens has one.
  const isFromEntra = has("tid") && has("ver");
  return isForClient || isFromEntra || has("nonce");
}
