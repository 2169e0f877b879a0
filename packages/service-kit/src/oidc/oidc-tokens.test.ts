import { createLocalJWKSet, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterEach, expect, test, vi } from "vitest";
import { readConfig } from "../runtime/config.ts";
import { OidcTokens } from "./oidc-tokens.ts";
import { oidcSettings } from "./settings.ts";

const variables = {
  SKILLPLANE_OIDC_ISSUER: "https://login.example",
  SKILLPLANE_OIDC_AUDIENCE: "skillplane",
  SKILLPLANE_OIDC_ROLES: "staff=viewer, Skill Authors = operator,cn=leads=admin",
};
const { privateKey, publicKey } = await generateKeyPair("ES256");
const keys = createLocalJWKSet({ keys: [await exportJWK(publicKey)] });
const now = Math.floor(Date.now() / 1000);
const usual = {
  iss: "https://login.example",
  aud: "skillplane",
  sub: "u1",
  exp: now + 600,
  roles: ["staff"],
};

const sign = (claims = {}, key = privateKey, alg = "ES256") =>
  new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg }).sign(key);
const accepting = (more = {}, getKey = keys) =>
  new OidcTokens(oidcSettings(readConfig({ ...variables, ...more })), getKey);
const byTenantClaim = { SKILLPLANE_OIDC_TENANT_CLAIM: "team" };

afterEach(() => vi.useRealTimers());

test.each([
  [{}, {}, { id: "oidc:u1", name: "u1", tenant: "default", scope: "viewer" }],
  [{}, { roles: ["cn=leads", "other", "Skill Authors"] }, { scope: "admin" }],
  [{}, { email: "ada@example.com" }, { name: "ada@example.com" }],
  [{}, { email: "a\0b" }, { name: "u1" }],
  [{}, { aud: ["account", "skillplane"], nbf: now + 5 }, { scope: "viewer" }],
  [{}, { tenant: "other" }, { tenant: "default" }],
  [{ SKILLPLANE_OIDC_TENANT: "shop" }, {}, { tenant: "shop" }],
  [byTenantClaim, { team: ["shop"] }, { tenant: "shop" }],
  [{ SKILLPLANE_OIDC_ROLES_CLAIM: "scp" }, { scp: "openid cn=leads" }, { scope: "admin" }],
  [{ SKILLPLANE_OIDC_ROLES_CLAIM: "a.b" }, { a: { b: ["cn=leads"] } }, { scope: "admin" }],
  [{ SKILLPLANE_OIDC_ROLES_CLAIM: "x.io/r" }, { "x.io/r": ["cn=leads"] }, { scope: "admin" }],
])("with %j, the claims %j grant %j", async (settings, claims, grant) => {
  expect(await accepting(settings).authenticate(await sign(claims))).toMatchObject(grant);
});

test.each([
  [{}, { iss: "https://other.example" }, 401, '"iss"'],
  [{}, { aud: "another-api" }, 401, '"aud"'],
  [{}, { exp: undefined }, 401, '"exp"'],
  [{}, { exp: now - 1 }, 401, "expired"],
  [{}, { exp: now - 600 }, 401, "expired"],
  [{}, { nbf: now + 600 }, 401, '"nbf"'],
  [{}, { sub: "" }, 401, '"sub"'],
  [{}, { roles: undefined }, 403, '"roles"'],
  [{}, { roles: ["owner", "admin", "constructor"] }, 403, '"roles"'],
  [byTenantClaim, {}, 403, '"team"'],
  [byTenantClaim, { team: ["a", "b"] }, 403, '"team"'],
  [byTenantClaim, { team: "_system" }, 403, '"team"'],
])("with %j, the claims %j get %i", async (settings, claims, status, cause) => {
  const refusal = accepting(settings).authenticate(await sign(claims));

  await expect(refusal).rejects.toMatchObject({ status, message: expect.stringContaining(cause) });
});

test("only the provider's own signature counts", async () => {
  for (const token of [
    await sign({}, (await generateKeyPair("ES256")).privateKey),
    await sign({}, new Uint8Array(32) as never, "HS256"),
    new UnsecuredJWT(usual).encode(),
    "a.b.c",
  ]) {
    await expect(accepting().authenticate(token)).rejects.toMatchObject({ status: 401 });
  }
});

test("a token is verified once, and remembered only until it expires", async () => {
  const getKey = vi.fn(keys);
  const tokens = accepting({}, getKey as never);
  const token = await sign();

  await tokens.authenticate(token);
  await tokens.authenticate(token);
  vi.setSystemTime(usual.exp * 1000);

  await expect(tokens.authenticate(token)).rejects.toThrow("expired");
  expect(getKey).toHaveBeenCalledOnce();
});

test.each([
  ["SKILLPLANE_OIDC_ISSUER", { SKILLPLANE_OIDC_ISSUER: "http://login.example" }],
  ["SKILLPLANE_OIDC_ISSUER", { SKILLPLANE_OIDC_ISSUER: "" }],
  ["SKILLPLANE_OIDC_AUDIENCE", { SKILLPLANE_OIDC_AUDIENCE: "" }],
  ["SKILLPLANE_OIDC_AUDIENCE", { SKILLPLANE_OIDC_CLIENT_ID: "skillplane" }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "" }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "admin" }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "staff=root" }],
  ["SKILLPLANE_OIDC_TENANT", { ...byTenantClaim, SKILLPLANE_OIDC_TENANT: "shop" }],
])("the start is refused, naming %s, given %j", (name, settings) => {
  expect(() => accepting(settings)).toThrow(`${name}: must`);
});
