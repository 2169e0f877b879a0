// Each provider's tokens, in the shape that it issues them, under the settings of its recipe in
// docs/company-login.md. The ID tokens are given the roles too, so only their type can refuse them.

import { createLocalJWKSet, exportJWK, generateKeyPair, SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { readConfig } from "../runtime/config.ts";
import { OidcTokens } from "./oidc-tokens.ts";
import { oidcSettings } from "./settings.ts";

const { privateKey, publicKey } = await generateKeyPair("RS256");
const keys = createLocalJWKSet({ keys: [await exportJWK(publicKey)] });

/** The settings are named without `SKILLPLANE_OIDC_`. */
async function present(claims: object, settings: { ISSUER: string; [name: string]: string }) {
  const variables = Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [`SKILLPLANE_OIDC_${name}`, value]),
  );
  const token = await new SignJWT({ iss: settings.ISSUER, ...claims })
    .setProtectedHeader({ alg: "RS256", typ: "JWT" })
    .setIssuedAt()
    .setExpirationTime("10m")
    .sign(privateKey);
  return new OidcTokens(oidcSettings(readConfig(variables)), keys).authenticate(token);
}

const refusal = (status: number, cause: string) => ({
  status,
  message: expect.stringContaining(cause),
});
const AS_ID_TOKEN = refusal(401, "This is an ID token");

describe("Entra ID, with one registration", () => {
  const APP = "00001111-aaaa-2222-bbbb-3333cccc4444";
  const DIRECTORY = "aaaabbbb-0000-cccc-1111-dddd2222eeee";
  const FINANCE = "f1f1f1f1-0000-4000-8000-000000000001";
  const CANTEEN = "cacacaca-0000-4000-8000-000000000002";
  const ADA = "adadadad-0000-4000-8000-000000000003";
  const settings = {
    ISSUER: `https://login.microsoftonline.com/${DIRECTORY}/v2.0`,
    AUDIENCE: APP,
    CLIENT_ID: APP,
    SUBJECT_CLAIM: "oid",
    ROLES: "Reader=viewer,Author=operator",
    TEAMS_CLAIM: "groups",
    TEAMS: `${FINANCE}=finance`,
  };
  const common = { aud: APP, tid: DIRECTORY, ver: "2.0", uti: "Zm9v", roles: ["Author"] };
  const idToken = {
    ...common,
    sub: "kT3xPairwiseForThisApp",
    oid: ADA,
    name: "Ada Lovelace",
    preferred_username: "ada@contoso.example",
    groups: [CANTEEN, FINANCE],
  };
  const accessToken = { ...idToken, azp: APP, azpacr: "0", scp: "access" };
  const overage = {
    groups: undefined,
    _claim_names: { groups: "src1" },
    _claim_sources: { src1: { endpoint: "https://graph.example/getMemberObjects" } },
  };

  test("a person is named without an email, and group ids become teams", async () => {
    expect(await present(accessToken, settings)).toMatchObject({
      id: `oidc:${ADA}`,
      name: "ada@contoso.example",
      scope: "operator",
      teams: ["finance"],
    });
  });

  test("group ids are the teams where none is given a name", async () => {
    const { teams } = await present(accessToken, { ...settings, TEAMS: "" });

    expect(teams).toEqual([CANTEEN, FINANCE]);
  });

  test("an application's own token has no scope, and is an access token", async () => {
    const machine = { ...common, sub: "5e5e", oid: "5e5e", azp: APP, azpacr: "1" };

    expect(await present(machine, settings)).toMatchObject({ id: "oidc:5e5e", scope: "operator" });
  });

  test("a v1.0 token names a person by upn", async () => {
    const v1 = { ISSUER: `https://sts.windows.net/${DIRECTORY}/`, AUDIENCE: `api://${APP}` };
    const claims = {
      ...{ ...common, aud: v1.AUDIENCE, ver: "1.0", sub: "kT3x", oid: ADA },
      ...{ appid: APP, appidacr: "0", scp: "access", name: "Ada", upn: "ada@contoso.example" },
    };

    expect((await present(claims, { ...settings, ...v1 })).name).toBe("ada@contoso.example");
  });

  test.each([APP, ""])("an ID token is refused, with the client id %j", async (CLIENT_ID) => {
    await expect(present(idToken, { ...settings, CLIENT_ID })).rejects.toMatchObject(AS_ID_TOKEN);
  });

  test("a person cannot get a second id by leaving oid out", async () => {
    await expect(present({ ...accessToken, oid: undefined }, settings)).rejects.toMatchObject(
      refusal(401, '"oid"'),
    );
  });

  test.each([overage, { groups: undefined, hasgroups: true }])(
    "a writer in too many groups is told so, given %j",
    async (claims) => {
      await expect(present({ ...accessToken, ...claims }, settings)).rejects.toMatchObject(
        refusal(403, "too many groups"),
      );
    },
  );

  test("a reader in too many groups gets in, with no team", async () => {
    const grant = await present({ ...accessToken, ...overage, roles: ["Reader"] }, settings);

    expect([grant.scope, grant.teams]).toEqual(["viewer", undefined]);
  });

  test("too many groups matter only where the groups are used", async () => {
    const claims = { ...accessToken, ...overage };
    const withoutTeams = { ...settings, TEAMS_CLAIM: "", TEAMS: "" };

    expect((await present(claims, withoutTeams)).scope).toBe("operator");
    await expect(present(claims, { ...withoutTeams, ROLES_CLAIM: "groups" })).rejects.toMatchObject(
      refusal(403, "too many groups"),
    );
  });
});

describe("Okta", () => {
  const settings = {
    ISSUER: "https://acme.okta.example/oauth2/aus1skills",
    AUDIENCE: "https://skills.example.com/mcp",
    CLIENT_ID: "0oa1console",
    SUBJECT_CLAIM: "uid",
    NAME_CLAIM: "sub",
    ROLES_CLAIM: "groups",
    ROLES: "Skill Authors=operator",
    TEAMS_CLAIM: "groups",
    TEAMS: "Human Resources=hr",
  };
  const groups = ["Everyone", "Skill Authors", "Human Resources"];
  const common = { ver: 1, jti: "AT.x", aud: settings.AUDIENCE, scp: ["openid"], groups };
  const accessToken = { ...common, cid: "0oa1console", uid: "00u1ada", sub: "ada@acme.example" };

  test("a person keeps their id when their login changes, and its next holder gets another", async () => {
    const ada = await present(accessToken, settings);
    const renamed = await present({ ...accessToken, sub: "king@acme.example" }, settings);
    const successor = await present({ ...accessToken, uid: "00u2other" }, settings);

    expect(ada).toMatchObject({ name: "ada@acme.example", scope: "operator", teams: ["hr"] });
    expect([ada.id, renamed.id, successor.id]).toEqual([
      "oidc:00u1ada",
      "oidc:00u1ada",
      "oidc:00u2other",
    ]);
  });

  test("a service's token has no uid, and is known by its client id", async () => {
    const machine = { ...common, cid: "0oa2robot", sub: "0oa2robot" };

    expect((await present(machine, settings)).id).toBe("oidc:0oa2robot");
  });

  test("an ID token is refused, even where its client is an audience", async () => {
    const idToken = {
      ver: 1,
      jti: "ID.x",
      aud: "0oa3cli",
      sub: "00u1ada",
      at_hash: "aGFz",
      groups,
    };

    await expect(present(idToken, { ...settings, AUDIENCE: "0oa3cli" })).rejects.toMatchObject(
      AS_ID_TOKEN,
    );
  });
});

describe("Keycloak", () => {
  const settings = {
    ISSUER: "https://login.example.com/realms/staff",
    AUDIENCE: "skillplane",
    CLIENT_ID: "skillplane",
    ROLES_CLAIM: "realm_access.roles",
    ROLES: "skill-authors=operator",
    TEAMS_CLAIM: "groups",
  };
  const common = {
    sub: "4ba5833c-0000-4000-8000-53e822d20a02",
    azp: "skillplane",
    // Some releases put the nonce in access tokens too.
    nonce: "72e642a7",
    preferred_username: "ada",
    realm_access: { roles: ["offline_access", "skill-authors"] },
    groups: ["/finance", "/eu/sales", "/us/sales"],
  };
  const accessToken = { ...common, typ: "Bearer", aud: ["skillplane", "account"], scope: "openid" };

  test("roles are nested, and a group's path is a team", async () => {
    expect(await present(accessToken, settings)).toMatchObject({
      id: `oidc:${common.sub}`,
      name: "ada",
      scope: "operator",
      teams: ["finance", "eu/sales", "us/sales"],
    });
  });

  test("a path can be given another name", async () => {
    const TEAMS = "/eu/sales=sales,/us/sales=sales";

    expect((await present(accessToken, { ...settings, TEAMS })).teams).toEqual(["sales"]);
  });

  test("a token from a client with no audience mapper is refused", async () => {
    await expect(present({ ...accessToken, aud: "account" }, settings)).rejects.toMatchObject(
      refusal(401, '"aud"'),
    );
  });

  test("an ID token is refused", async () => {
    const idToken = { ...common, typ: "ID", aud: "skillplane" };

    await expect(present(idToken, settings)).rejects.toMatchObject(AS_ID_TOKEN);
  });
});

describe("Cognito", () => {
  const MCP_URL = "https://skills.example.com/mcp";
  const settings = {
    ISSUER: "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_Pool",
    AUDIENCE: `1console,${MCP_URL}`,
    CLIENT_ID: "1console",
    ROLES_CLAIM: "cognito:groups",
    ROLES: "skill-authors=operator",
    TEAMS_CLAIM: "cognito:groups",
    TEAMS: "finance=finance",
  };
  const common = { sub: "91192d26-7031", "cognito:groups": ["skill-authors", "finance"] };
  const accessToken = {
    ...common,
    token_use: "access",
    client_id: "1console",
    scope: "openid profile email",
    username: "ada",
  };

  test("the client id stands in for the missing audience", async () => {
    expect(await present(accessToken, settings)).toMatchObject({
      id: "oidc:91192d26-7031",
      name: "ada",
      scope: "operator",
      teams: ["finance"],
    });
  });

  test("a token that is bound to the MCP URL gives the same id from any client", async () => {
    const bound = { ...accessToken, client_id: "2agent", aud: MCP_URL };

    expect((await present(bound, settings)).id).toBe("oidc:91192d26-7031");
  });

  test.each([
    ["of another client in the pool", { client_id: "3payroll" }, '"client_id"'],
    ["that is bound to another resource", { aud: "https://payroll.example.com" }, '"aud"'],
  ])("a token %s is refused", async (_, claims, cause) => {
    await expect(present({ ...accessToken, ...claims }, settings)).rejects.toMatchObject(
      refusal(401, cause),
    );
  });

  test("an ID token is refused", async () => {
    const idToken = { ...common, token_use: "id", aud: "1console", "cognito:username": "ada" };

    await expect(present(idToken, { ...settings, CLIENT_ID: "" })).rejects.toMatchObject(
      AS_ID_TOKEN,
    );
  });
});
