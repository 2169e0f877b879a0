import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { createClient } from "@skillplane/client";
import { freePort } from "@skillplane/test-servers";
import { beforeAll, expect } from "vitest";
import { click, see, test } from "../console/testing/test.ts";
import { tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { signInOverMcp } from "./testing/mcp-sign-in.ts";
import { startUserPool } from "./testing/user-pool.ts";

const CONSOLE_CLIENT = "1console";
const METADATA = "/.well-known/oauth-protected-resource";

let pool: Awaited<ReturnType<typeof startUserPool>>;
let url: string;
beforeAll(async () => {
  pool = await startUserPool();
  const port = await freePort();
  url = `http://127.0.0.1:${port}`;
  const settings = {
    SKILLPLANE_OIDC_ISSUER: pool.issuer,
    SKILLPLANE_OIDC_AUDIENCE: `${CONSOLE_CLIENT},${url}/mcp`,
    SKILLPLANE_OIDC_CLIENT_ID: CONSOLE_CLIENT,
    SKILLPLANE_OIDC_ROLES_CLAIM: "cognito:groups",
    SKILLPLANE_OIDC_ROLES: "authors=operator",
    SKILLPLANE_OIDC_TEAMS_CLAIM: "cognito:groups",
  };
  const system = await startEmbedded(settings, port);
  return async () => {
    await system.stop();
    pool.stop();
  };
});

async function allowedOrigins() {
  const response = await fetch(url);
  expect(response.status).toBe(200);
  return /connect-src ([^;]*)/.exec(response.headers.get("content-security-policy"))[1].split(" ");
}

const postToMcp = (token?: string) =>
  fetch(`${url}/mcp`, {
    method: "POST",
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });

/** `fetch` cannot set the Host header, as a proxy does. */
async function getAs(host: string, path: string) {
  const [response] = await once(get(url + path, { headers: { host } }), "response");
  return { status: response.statusCode, headers: response.headers, body: await json(response) };
}

// First, while the gateway has yet to discover the provider.
test("the console may call the token endpoint once it is discovered, and opens without", async () => {
  const issuerOrigin = new URL(pool.issuer).origin;

  pool.state.isDown = true;
  expect(await allowedOrigins()).toEqual(["'self'", issuerOrigin]);

  pool.state.isDown = false;
  expect(await allowedOrigins()).toEqual(["'self'", issuerOrigin, pool.domain]);
});

test("the console signs in at a token endpoint on another origin", async ({ page }) => {
  await page.goto(url);

  await click(page, "Continue with company login");

  await see(page, "ada.lovelace");
  await see(page, "operator · default");
});

test("history shows a readable name for a token with no email", async () => {
  const client = createClient({ url, token: await pool.accessToken(CONSOLE_CLIENT) });

  await client.createSkill({ ...tea, name: "by-ada" });

  const { entries } = await client.auditSkill({ name: "by-ada" });
  expect(entries[0]).toMatchObject({ actor: "ada.lovelace", tokenId: "oidc:91192d26-7031" });
});

test("an MCP client with a client id finds the provider, signs in and loads a skill", async () => {
  await createClient({ url, token: await pool.accessToken(CONSOLE_CLIENT) }).createSkill(tea);

  const { client, asked } = await signInOverMcp({
    url: `${url}/mcp`,
    clientId: "2agent",
    redirectUrl: `${url}/never-opened`,
    visit: async (page) => (await fetch(page, { redirect: "manual" })).headers.get("location"),
  });

  expect(asked).toMatchObject({ resource: `${url}/mcp`, scope: "openid profile email" });
  const loaded = await client.callTool({ name: "load_skill", arguments: { ref: tea.name } });
  expect(JSON.stringify(loaded.content)).toContain(tea.content.split("\n")[0]);
});

test("MCP challenges a missing or wrong token, but not one that lacks a role", async () => {
  const challenge = `Bearer resource_metadata="${url}${METADATA}/mcp", scope="openid profile email"`;
  const roleless = await pool.accessToken(CONSOLE_CLIENT, { "cognito:groups": [] });

  const replies = await Promise.all(
    [undefined, await pool.idToken(CONSOLE_CLIENT), roleless].map(postToMcp),
  );

  expect(replies.map(({ status, headers }) => [status, headers.get("www-authenticate")])).toEqual([
    [401, challenge],
    [401, `${challenge}, error="invalid_token"`],
    [403, null],
  ]);
  expect((await replies[1].json()).detail).toContain("This is an ID token");
});

test.for(["/mcp", ""])("the metadata of the resource %j needs no token", async (path) => {
  expect(await (await fetch(url + METADATA + path)).json()).toEqual({
    resource: url + path,
    resource_name: "Skillplane",
    authorization_servers: [pool.issuer],
    scopes_supported: ["openid", "profile", "email"],
    bearer_methods_supported: ["header"],
  });
});

test("behind a proxy, the metadata and the challenge name the public origin", async () => {
  const metadata = await getAs("skills.example.com:443", `${METADATA}/mcp`);
  const refusal = await getAs("skills.example.com", "/mcp");

  expect(metadata.body).toMatchObject({ resource: "https://skills.example.com/mcp" });
  expect(refusal.headers["www-authenticate"]).toContain(
    `"https://skills.example.com${METADATA}/mcp"`,
  );
});

test("a malformed host is never repeated", async () => {
  expect((await getAs('a"b', `${METADATA}/mcp`)).status).toBe(400);
  expect((await getAs('a"b', "/mcp")).headers["www-authenticate"]).toBe("Bearer");
});
