import { connect, headers } from "nats";
import { expect, inject, onTestFinished } from "vitest";
import { asks, createSkills, tea } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

async function plainClient({ natsUrl, name }: Tenant) {
  const connection = await connect({ servers: natsUrl });
  onTestFinished(() => connection.close());

  async function request(operation: string, body: object, given: Record<string, string>) {
    const sent = headers();
    for (const [key, value] of Object.entries(given)) sent.set(key, value);
    const subject = `skillplane.${name}.${operation}`;
    const options = { headers: sent, timeout: 10_000 };
    return (await connection.request(subject, JSON.stringify(body), options)).json();
  }
  return { connection, request };
}

const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });

test("gets a selection, and is refused without a token or with another tenant's", async ({
  tenant,
}) => {
  const { position } = await tenant.client.createSkill(tea);
  const other = await createTenant(inject("system"));
  const { request } = await plainClient(tenant);
  const select = (given) =>
    request("selection.select", { message: asks.tea, after: position }, given);

  expect(await select(bearer(tenant.token))).toMatchObject({ selected: [{ ref: "brew-tea@1" }] });
  expect(await select({})).toMatchObject({ status: 401 });
  expect(await select(bearer(other.token))).toMatchObject({ status: 403 });
});

test("sees SkillVersioned after an edit, in the editor's trace", async ({ tenant }) => {
  await createSkills(tenant.client);
  const { connection, request } = await plainClient(tenant);
  const events = connection.subscribe(`skillplane.${tenant.name}.events.SkillVersioned`);
  const traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
  const traceparent = `00-${traceId}-00f067aa0ba902b7-01`;

  const edit = { name: tea.name, content: "Boil." };
  await request("registry.revise_skill", edit, { ...bearer(tenant.token), traceparent });

  for await (const message of events) {
    const event = message.json();
    if (event.data.number === 1) continue;
    expect(event).toMatchObject({
      specversion: "1.0",
      type: "SkillVersioned",
      traceparent: expect.stringContaining(traceId),
      data: { name: tea.name, number: 2, cause: "edit" },
    });
    break;
  }
  expect.assertions(1);
});

test("follows each step of an approval", async ({ tenant }) => {
  const fay = await tenant.member("fay", ["kitchen"]);
  await tenant.client.setPolicy({ approvals: 1 });
  const { connection } = await plainClient(tenant);
  // By id, since a plain subscriber may hear an event twice.
  const heard = new Map();
  connection.subscribe(`skillplane.${tenant.name}.events.*`, {
    callback: (_, message) => void heard.set(message.json().id, message.json()),
  });
  await connection.flush();

  await fay.client.createSkill(tea);
  await tenant.client.rejectVersion({ name: tea.name, number: 1, reason: "Too weak." });
  await fay.client.reviseSkill({ name: tea.name, content: "Steep it longer." });
  await tenant.client.approveVersion({ name: tea.name, number: 2 });

  await expect
    .poll(() => [...heard.values()].filter(({ type }) => /Approv|Rejected|Released/.test(type)))
    .toMatchObject([
      { type: "SkillApprovalRequested", actor: "fay", data: { number: 1, team: "kitchen" } },
      { type: "SkillVersionRejected", data: { number: 1, reason: "Too weak." } },
      { type: "SkillApprovalRequested", data: { number: 2, needed: 1 } },
      { type: "SkillVersionApproved", data: { number: 2 } },
      { type: "SkillVersionReleased", data: { number: 2 } },
    ]);
});

test("token events stay off the tenant's subjects, and hold no hash", async ({ tenant }) => {
  const { connection } = await plainClient(tenant);
  const events = connection.subscribe("skillplane.*.events.TokenCreated");
  await connection.flush();

  const { id } = await tenant.client.createToken({ scope: "viewer" });

  for await (const message of events) {
    if (message.json().data.id !== id) continue;
    expect(message.subject).toBe("skillplane._system.events.TokenCreated");
    expect(message.json().data).not.toHaveProperty("hash");
    break;
  }
  expect.assertions(2);
});
