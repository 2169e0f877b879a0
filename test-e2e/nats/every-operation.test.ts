import { operations, subjects } from "@skillplane/contracts";
import { connect, headers } from "nats";
import { expect, inject, onTestFinished } from "vitest";
import { type Send, testEveryOperation } from "../support/every-operation.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

async function overNats(tenant: Tenant): Promise<Send> {
  const connection = await connect({ servers: tenant.natsUrl });
  onTestFinished(() => connection.close());

  return async ({ service, name }, input, token) => {
    const sent = headers();
    if (token) sent.set("Authorization", `Bearer ${token}`);
    const subject = subjects.request(tenant.name, service, name);
    const options = { headers: sent, timeout: 10_000 };
    const reply = await connection.request(subject, JSON.stringify(input), options);
    return { status: reply.json().status ?? 200, text: reply.string() };
  };
}

testEveryOperation(overNats);

test("every subject of a tenant refuses another tenant's token, even an owner's", async ({
  tenant,
}) => {
  const send = await overNats(tenant);
  const stranger = await createTenant(inject("system"));

  for (const token of [stranger.token, inject("system").ownerToken]) {
    for (const [key, operation] of Object.entries(operations)) {
      expect.soft((await send(operation, {}, token)).status, key).toBe(403);
    }
  }
});

test("every service refuses a token once it is revoked", async ({ tenant }) => {
  const send = await overNats(tenant);
  const { id, token } = await tenant.client.createToken({ scope: "viewer" });
  const oneEach = new Map(Object.values(operations).map((each) => [each.service, each]));
  const refusals = async () => {
    const replies = await Promise.all([...oneEach.values()].map((each) => send(each, {}, token)));
    return replies.filter(({ status }) => status === 401).length;
  };
  expect(await refusals()).toBe(0);

  await tenant.client.revokeToken({ id });

  await expect.poll(refusals, { timeout: 2000 }).toBe(oneEach.size);
});
