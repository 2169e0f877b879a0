import { once } from "node:events";
import { connect, headers } from "@nats-io/transport-node";
import { createClient } from "@skillplane/client";
import { writeZip } from "@skillplane/skill-format";
import { startNats } from "@skillplane/test-servers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { type Address, startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

const PER_MINUTE = 60;
let address: Address;

beforeAll(async () => {
  const nats = await startNats();
  const system = await startEmbedded({
    NATS_URL: nats.url,
    SKILLPLANE_REQUESTS_PER_MINUTE: String(PER_MINUTE),
    SKILLPLANE_FAILED_SIGN_INS_PER_MINUTE: "2",
    SKILLPLANE_TRUST_PROXY: "loopback",
  });
  address = { ...system.address, natsUrl: nats.url };
  return () => system.stop().then(nats.stop);
});

/** Twice the allowance at once, which no refill during the run can cover. */
const flood = <T>(send: () => Promise<T>) =>
  Promise.all(Array.from({ length: 2 * PER_MINUTE }, send));

test("a token past its limit gets 429 with Retry-After, and other tokens go on", async () => {
  const tenant = await createTenant(address);

  const responses = await flood(() => tenant.rest("POST", "/select", { message: "hello" }));

  expect(responses.filter(({ ok }) => ok).length).toBeGreaterThanOrEqual(PER_MINUTE);
  const refused = responses.find(({ status }) => status === 429);
  expect(refused.headers.get("retry-after")).toBe("1");
  expect(await refused.json()).toMatchObject({
    code: "rate_limited",
    retryable: true,
    retryAfter: 1,
  });
  await (await tenant.clientFor("viewer")).select({ message: "hello" });
});

test("the limit holds on the bus", async () => {
  const { name, token, natsUrl } = await createTenant(address);
  const connection = await connect({ servers: natsUrl });
  onTestFinished(() => connection.close());
  const signed = headers();
  signed.set("Authorization", `Bearer ${token}`);
  const options = { headers: signed, timeout: 30_000 };

  const replies = await flood(() =>
    connection.request(`skillplane.${name}.registry.who_am_i`, "{}", options),
  );

  const refused = replies.find((reply) => reply.headers?.get("retry-after") === "1");
  expect(refused.json()).toMatchObject({ status: 429, code: "rate_limited" });
});

test("a turn goes on without skills when its token is limited", async () => {
  const { client } = await createTenant(address);

  const replies = await flood(() =>
    client.selectForTurn({ message: "hello" }, { timeoutMs: 30_000 }),
  );

  expect(replies.flatMap(({ warnings }) => warnings).join()).toContain("limit of 60 requests");
});

test("an import of more skills than the limit slows down, and loses none", async () => {
  const tenant = await createTenant(address);
  const files = Array.from({ length: PER_MINUTE + 3 }, (_, index) => ({
    path: `s${index}/SKILL.md`,
    executable: false,
    bytes: Buffer.from(`---\nname: s${index}\ndescription: Skill ${index}.\n---\nDo it.`),
  }));

  const response = await tenant.rest("POST", "/imports/zip", writeZip(files));

  const { skills } = await response.json();
  expect(skills.map(({ status }) => status)).toEqual(files.map(() => "created"));
});

test("an address that keeps failing gets 429, while valid tokens from it still work", async () => {
  const from = (client: string, token: string) => ({
    authorization: `Bearer ${token}`,
    "x-forwarded-for": client,
  });
  const ask = (client: string, token: string) =>
    fetch(`${address.url}/api/v1/whoami`, { headers: from(client, token) });
  const statuses = [];

  for (const guess of ["a", "b", "c"]) statuses.push((await ask("192.0.2.1", guess)).status);

  expect(statuses).toEqual([401, 401, 429]);
  const path = `${address.url.replace("http", "ws")}/api/v1/sessions/any/ws`;
  const [, upgrade] = await once(
    new WebSocket(path, { headers: from("192.0.2.1", "d") }),
    "unexpected-response",
  );
  expect(upgrade.statusCode).toBe(429);
  expect(Number(upgrade.headers["retry-after"])).toBeGreaterThan(0);

  const owner = createClient({ url: address.url, token: address.ownerToken });
  expect(
    (await ask("192.0.2.1", (await owner.createToken({ scope: "viewer" })).token)).status,
  ).toBe(200);
  expect((await ask("192.0.2.2", "e")).status).toBe(401);
});
