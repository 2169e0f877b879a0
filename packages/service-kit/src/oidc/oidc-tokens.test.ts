import { MAX_TEAMS } from "@skillplane/contracts";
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
const withTeams = { SKILLPLANE_OIDC_TEAMS_CLAIM: "org.units" };
const asClient = { SKILLPLANE_OIDC_CLIENT_ID: "skillplane" };

afterEach(() => vi.useRealTimers());

test.each([
  [{}, {}, { id: "oidc:u1", name: "u1", tenant: "default", scope: "viewer" }],
  [{}, { roles: ["cn=leads", "other", "Skill Authors"] }, { scope: "admin" }],
  [{}, { email: "ada@example.com" }, { name: "ada@example.com" }],
  [{}, { email: "a\0b" }, { name: "u1" }],
  [{}, { email: "", name: "Ada Lovelace" }, { name: "Ada Lovelace" }],
  [{}, { email: "ada@example.com", preferred_username: "ada" }, { name: "ada@example.com" }],
  [{ SKILLPLANE_OIDC_NAME_CLAIM: "badge" }, { email: "ada@example.com" }, { name: "u1" }],
  [{ SKILLPLANE_OIDC_NAME_CLAIM: "badge, desk" }, { desk: "D4" }, { name: "D4" }],
  [{}, { sub: "u1 " }, { id: "oidc:u1 " }],
  [{}, { oid: "o1", uid: "x1", jti: "j1", sid: "s1" }, { id: "oidc:u1" }],
  [asClient, { scope: "api", nonce: "n" }, { scope: "viewer" }],
  [{ ...asClient, SKILLPLANE_OIDC_ACCEPT_ID_TOKENS: "true" }, { at_hash: "h" }, { id: "oidc:u1" }],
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
  [{}, { aud: undefined }, 401, '"aud"'],
  [{}, { aud: [], client_id: "skillplane" }, 401, '"aud"'],
  [asClient, {}, 401, "ID token"],
  [{}, { nonce: "n" }, 401, "ID token"],
  [{}, { azp: "skillplane" }, 401, "ID token"],
  [{}, { c_hash: "h", scope: "openid" }, 401, "ID token"],
  [{}, { sub: 7 }, 401, '"sub"'],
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

test("the header of RFC 9068 marks an access token", async () => {
  const token = await new SignJWT(usual)
    .setProtectedHeader({ alg: "ES256", typ: "at+jwt" })
    .sign(privateKey);

  expect(await accepting(asClient).authenticate(token)).toMatchObject({ id: "oidc:u1" });
});

test.each([
  [
    ["finance", "Finance", "finance"],
    ["finance", "Finance"],
  ],
  ["Human Resources", ["Human Resources"]],
  [["", "/", 7, null, { name: "x" }, "a\nb", "x".repeat(129), "legal"], ["legal"]],
  [[], undefined],
  [undefined, undefined],
])("the teams claim %j gives the teams %j", async (units, teams) => {
  const grant = await accepting(withTeams).authenticate(await sign({ org: { units } }));

  expect(grant.teams).toEqual(teams);
});

test("groups are no teams until a claim is named", async () => {
  const grant = await accepting().authenticate(await sign({ groups: ["a"], teams: ["a"] }));

  expect(grant.teams).toBeUndefined();
});

test("a writer with too many teams is refused, until the groups that count are listed", async () => {
  const units = Array.from({ length: MAX_TEAMS + 1 }, (_, index) => `g${index}`);
  const token = await sign({ roles: ["Skill Authors"], org: { units } });
  const listed = accepting({ ...withTeams, SKILLPLANE_OIDC_TEAMS: "g200=finance" });

  await expect(accepting(withTeams).authenticate(token)).rejects.toThrow("SKILLPLANE_OIDC_TEAMS");
  expect((await listed.authenticate(token)).teams).toEqual(["finance"]);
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
  ["SKILLPLANE_OIDC_AUDIENCE", { SKILLPLANE_OIDC_AUDIENCE: "skillplane," }],
  ["SKILLPLANE_OIDC_TEAMS", { ...withTeams, SKILLPLANE_OIDC_TEAMS: "finance" }],
  ["SKILLPLANE_OIDC_TEAMS", { ...withTeams, SKILLPLANE_OIDC_TEAMS: "g1=a,g1=b" }],
  ["SKILLPLANE_OIDC_TEAMS_CLAIM", { SKILLPLANE_OIDC_TEAMS: "g1=finance" }],
  ["SKILLPLANE_OIDC_LOGIN_PARAMS", { SKILLPLANE_OIDC_LOGIN_PARAMS: 'scope="openid"' }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "" }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "admin" }],
  ["SKILLPLANE_OIDC_ROLES", { SKILLPLANE_OIDC_ROLES: "staff=root" }],
  ["SKILLPLANE_OIDC_TENANT", { ...byTenantClaim, SKILLPLANE_OIDC_TENANT: "shop" }],
])("the start is refused, naming %s, given %j", (name, settings) => {
  expect(() => accepting(settings)).toThrow(`${name}: must`);
});
