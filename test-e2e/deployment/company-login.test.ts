import { randomUUID } from "node:crypto";
import { connect } from "@nats-io/transport-node";
import { createClient, createNatsClient } from "@skillplane/client";
import { MAX_TEAMS, operations } from "@skillplane/contracts";
import type { Page } from "playwright-core";
import { beforeAll, expect, onTestFinished } from "vitest";
import { signInWith } from "../console/testing/second-person.ts";
import { click, expectAccessible, followChanges, see, test } from "../console/testing/test.ts";
import { asks, tea } from "../support/skills.ts";
import { watchSession } from "../support/socket.ts";
import { createTenant } from "../support/tenant.ts";
import { type Company, startCompany } from "./testing/company.ts";
import { signInOverMcp } from "./testing/mcp-sign-in.ts";

let company: Company;
beforeAll(async () => {
  company = await startCompany();
  return company.stop;
});

const tokenOf = (role: string, team = "default", options = {}) =>
  company.provider.accessToken({ roles: [role], team, email: "bo@example.com" }, options);
const overHttp = (token: string) => createClient({ url: company.url, token });

async function overNats(token: string, tenant: string) {
  const connection = await connect({ servers: company.natsUrl });
  onTestFinished(() => connection.close());
  return createNatsClient({ connection, token, tenant });
}

// First, while the keys have yet to be fetched.
test("a provider that is down gives 503, and stops neither the start nor other tokens", async () => {
  const client = overHttp(await tokenOf("staff"));

  company.provider.state.isDown = true;
  await expect(client.whoAmI()).rejects.toMatchObject({ code: "unavailable" });
  await overHttp(company.ownerToken).whoAmI();

  company.provider.state.isDown = false;
  expect(await client.whoAmI()).toMatchObject({ name: "bo@example.com", scope: "viewer" });
});

test("an access token acts in its tenant and scope, over HTTP and on the bus", async () => {
  const { name, client: admin } = await createTenant(company);
  const author = await tokenOf("authors", name);

  await overHttp(author).createSkill(tea);

  const reader = await overNats(await tokenOf("staff", name), name);
  const { position } = await admin.select({ message: asks.tea });
  expect((await reader.select({ message: asks.tea, after: position })).selected).toHaveLength(1);
  // Packaging asks the registry with the caller's token.
  expect((await reader.exportArchive({ ref: tea.name })).data).not.toBe("");
  expect(JSON.stringify(await admin.auditSkill({ name: tea.name }))).toContain("bo@example.com");
  await expect(reader.archiveSkill({ name: tea.name })).rejects.toThrow("needs the operator scope");
  await expect((await overNats(author, "default")).listSkills()).rejects.toThrow(
    "not for the tenant",
  );
});

test("as many groups as Entra ID sends arrive as teams, over HTTP and on the bus", async () => {
  const groups = Array.from({ length: MAX_TEAMS }, () => randomUUID());
  const token = await company.provider.accessToken({ roles: ["authors"], team: "default", groups });

  expect((await overHttp(token).whoAmI()).teams).toEqual(groups);
  expect((await (await overNats(token, "default")).whoAmI()).teams).toEqual(groups);
});

test("every operation takes an access token", async () => {
  const { name } = await createTenant(company);
  const client = await overNats(await tokenOf("platform", name), name);

  // Input is read only after the token and its scope have passed.
  for (const key of Object.keys(operations)) {
    const outcome = await client[key]({ noSuchField: true }).catch((problem) => problem);
    expect.soft([401, 403, 500, 503], key).not.toContain(outcome.status);
  }
});

test.for([
  ["no mapped role", () => tokenOf("admin"), 403],
  ["a tenant that nobody created", () => tokenOf("leads", "nobody"), 403],
  ["another audience", () => tokenOf("leads", "default", { resource: "urn:payroll" }), 401],
])("a token with %s gets no access", async ([, issue, status]) => {
  const token = await issue();

  await expect(overHttp(token).whoAmI()).rejects.toMatchObject({ status });
  await expect((await overNats(token, "default")).whoAmI()).rejects.toMatchObject({ status });
});

test("a WebSocket opens with an access token, and closes when that expires", async () => {
  const token = await tokenOf("bots", "default", { seconds: 4 });
  const socket = await watchSession(company.url, token, "chat");

  await expect.poll(socket.isClosed, { timeout: 10_000 }).toBe(true);

  expect(socket.messages[0].type).toBe("agent.snapshot");
  expect(socket.messages.at(-1).payload.detail).toContain("expired");
  await expect(overHttp(token).whoAmI()).rejects.toMatchObject({ status: 401 });
});

async function logIn(page: Page, path: string, button: string) {
  await page.goto(company.url + path);
  await click(page, "Continue with company login");
  await click(page, button);
}

test("the console signs in by code flow with PKCE, and returns to the view", async ({ page }) => {
  const asked: URL[] = [];
  page.on("request", (request) => asked.push(new URL(request.url())));

  await logIn(page, "/agents?from=a-link", "Ada");

  await see(page, "ada@example.com");
  await see(page, "operator · default");
  expect(page.url()).toBe(`${company.url}/agents?from=a-link`);
  const authorisation = asked.find(({ pathname }) => pathname === "/auth");
  expect(authorisation.searchParams.get("code_challenge_method")).toBe("S256");
  const policy = (await fetch(company.url)).headers.get("content-security-policy");
  expect(policy).toContain(`connect-src 'self' ${company.provider.issuer};`);
});

test("a company login in a window of its own brings back an unsaved edit", async ({
  page,
  allowedStatuses,
}) => {
  const owner = overHttp(company.ownerToken);
  const { id, token } = await owner.createToken({ scope: "operator" });
  await followChanges(page);
  await page.goto(`${company.url}/new-skill`);
  await signInWith(page, token);
  await page.getByLabel("Summary").fill("An hour of work.");
  allowedStatuses.add(401);
  await owner.revokeToken({ id });
  await see(page, "Your unsaved changes are kept");

  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    click(page, "Continue with company login"),
  ]);
  await Promise.all([popup.waitForEvent("close"), click(popup, "Ada")]);

  await see(page, "ada@example.com");
  expect(await page.getByLabel("Summary").inputValue()).toBe("An hour of work.");
});

test("the console says why a company login failed", async ({ page, errors }) => {
  await logIn(page, "/", "Cancel");
  await see(page, "The provider answered: access_denied");

  await logIn(page, "/", "Guest");
  await see(page, "holds no role that gives access");
  expect(errors.splice(0)).toEqual([expect.stringContaining("403")]);

  await page.goto(`${company.url}/sign-in/callback?code=theirs&state=theirs`);
  await see(page, "It was not started in this tab");
  await expectAccessible(page);
});

test("the console refuses an answer that belongs to another attempt", async ({ page }) => {
  await page.goto(company.url);
  await click(page, "Continue with company login");
  await see(page, "Ada");

  const iss = company.provider.issuer;
  await page.goto(
    `${company.url}/sign-in/callback?${new URLSearchParams({ code: "theirs", state: "theirs", iss })}`,
  );

  await see(page, /Company login failed.*"state"/);
});

test("an MCP client registers itself, signs in and lists the tools", async ({ page }) => {
  // The console answers at any path, so it stands in for the client's own listener.
  const redirectUrl = `${company.url}/mcp-callback`;

  const { client } = await signInOverMcp({
    url: `${company.url}/mcp`,
    redirectUrl,
    visit: async (authorizationUrl) => {
      await page.goto(authorizationUrl.href);
      const callback = page.waitForRequest(`${redirectUrl}?*`);
      await click(page, "Ada");
      return (await callback).url();
    },
  });

  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("select_skills");
});
