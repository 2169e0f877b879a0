import { createClient } from "@skillplane/client";
import { expect, inject } from "vitest";
import { asks, namesOf, tea } from "../support/skills.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

test("refuses a missing token, an unknown one and too low a scope", async ({ tenant }) => {
  const bare = await fetch(`${tenant.url}/api/v1/skills`);
  const unknown = createClient({ url: tenant.url, token: "skp_unknown" });
  const viewer = await tenant.clientFor("viewer");

  expect([bare.status, bare.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  await expect(unknown.listSkills()).rejects.toMatchObject({ status: 401 });
  await expect(viewer.createSkill(tea)).rejects.toMatchObject({ status: 403 });
  await expect(viewer.select({ message: "x", session: "s" })).rejects.toMatchObject({
    status: 403,
  });
});

test("a tenant sees nothing of another's", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  const { client } = await createTenant(inject("system"));

  expect((await client.listSkills()).skills).toEqual([]);
  expect(namesOf(await client.select({ message: asks.tea }))).toEqual([]);
  await expect(client.exportSkill({ ref: tea.name })).rejects.toMatchObject({ status: 404 });
});

test("an admin creates tokens up to its own scope, in its own tenant", async ({ tenant }) => {
  const { json } = await tenant.cli(["token", "create", "--scope", "operator", "--json"]);

  const operator = createClient({ url: tenant.url, token: json.token });
  expect(await operator.whoAmI()).toMatchObject({ tenant: tenant.name, scope: "operator" });
  for (const input of [{ scope: "owner" }, { scope: "viewer", tenant: "other" }] as const) {
    await expect(tenant.client.createToken(input)).rejects.toMatchObject({ status: 403 });
  }
});

test("a retried token request makes no second token", async ({ tenant: { client } }) => {
  const { id } = await client.createToken({ scope: "viewer" }, { idempotencyKey: "k" });

  await expect(client.createToken({ scope: "viewer" }, { idempotencyKey: "k" })).rejects.toThrow(
    id,
  );
});
