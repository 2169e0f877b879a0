import { createClient } from "@skillplane/client";
import { expect, inject } from "vitest";
import { watchSession } from "../support/socket.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

test("a revoked token is refused, and its open WebSocket is closed", async ({ tenant }) => {
  const { client, url } = tenant;
  const { id, token } = await client.createToken({ scope: "runtime", name: "bot" });
  const socket = await watchSession(url, token, "chat");

  await client.revokeToken({ id });

  await expect.poll(socket.isClosed, { timeout: 2000 }).toBe(true);
  expect(socket.messages.at(-1)).toMatchObject({ type: "error", payload: { status: 401 } });
  await expect(createClient({ url, token }).listSkills()).rejects.toThrow("was revoked");
  expect((await client.listTokens({ status: "revoked" })).tokens).toMatchObject([{ name: "bot" }]);
});

test("a token expires, and none that it creates outlives it", async ({ tenant }) => {
  const { client, url } = tenant;
  const inMs = (ms: number) => new Date(Date.now() + ms).toISOString();
  const temporary = await client.createToken({ scope: "admin", expiresAt: inMs(3_600_000) });
  const creator = createClient({ url, token: temporary.token });
  const brief = await client.createToken({ scope: "viewer", expiresAt: inMs(1500) });

  for (const expiresAt of [undefined, inMs(7_200_000)]) {
    const made = await creator.createToken({ scope: "viewer", expiresAt });
    expect(made.expiresAt).toBe(temporary.expiresAt);
  }
  await expect(client.createToken({ scope: "viewer", expiresAt: inMs(-1) })).rejects.toThrow(
    "future",
  );
  const refusal = () => createClient({ url, token: brief.token }).whoAmI().catch(String);
  await expect.poll(refusal, { timeout: 5000 }).toEqual(expect.stringContaining("expired at"));
});

test("an admin revokes no owner, and an owner reaches every tenant", async ({ tenant }) => {
  const owner = createClient({ url: tenant.url, token: inject("system").ownerToken });
  const other = await createTenant(inject("system"));
  const { id } = await owner.createToken({ scope: "owner", tenant: tenant.name });

  await expect(tenant.client.revokeToken({ id })).rejects.toMatchObject({ status: 403 });
  await expect(other.client.revokeToken({ id })).rejects.toMatchObject({ status: 404 });
  expect(await owner.revokeToken({ id })).toMatchObject({ status: "revoked" });
  expect((await owner.listTokens({ tenant: tenant.name })).tokens).toMatchObject([
    { scope: "admin" },
  ]);
  const { tenants } = await owner.listTenants({ cursor: tenant.name.slice(0, -1) });
  expect(tenants.map(({ name }) => name)).toContain(tenant.name);
});

test("the CLI creates a token that expires, and lists it without its secret", async ({
  tenant,
}) => {
  const { json } = await tenant.cli([
    "token",
    "create",
    "--scope",
    "viewer",
    "--expires",
    "30d",
    "--json",
  ]);
  const { stdout } = await tenant.cli(["token", "list"]);

  expect(Math.round((Date.parse(json.expiresAt) - Date.now()) / 86_400_000)).toBe(30);
  expect(stdout).toMatch(new RegExp(`${json.id} +viewer +active +${json.expiresAt}`));
  expect(stdout).not.toContain(json.token);
});
