import { randomUUID } from "node:crypto";
import { limits } from "@skillplane/contracts";
import { connect, headers } from "nats";
import { expect, onTestFinished } from "vitest";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

/** Sends requests as a plain NATS client, and gives each refusal, or nothing for an empty reply. */
async function requester({ natsUrl, name }: Tenant) {
  const connection = await connect({ servers: natsUrl });
  onTestFinished(() => connection.close());
  return async (token: string, operation: string, body: string, part?: number) => {
    const options = { headers: headers(), timeout: 10_000 };
    options.headers.set("Authorization", `Bearer ${token}`);
    if (part !== undefined)
      options.headers.set("skillplane-parcel-part", `${randomUUID()};${part}`);
    const reply = await connection.request(`skillplane.${name}.${operation}`, body, options);
    return reply.data.length > 0 ? reply.json() : undefined;
  };
}

test("a token writes no more of a parcel than it may go on to send", async ({ tenant }) => {
  const request = await requester(tenant);
  const write = (token: string, part: number) =>
    request(token, "parcels.write", "x".repeat(900_000), part);
  const share = await tenant.client.createToken({ scope: "viewer", skillsOnly: true });
  const viewer = await tenant.tokenFor("viewer");

  expect(await write(share.token, 0)).toMatchObject({ status: 403 });
  expect(await write(viewer, 1)).toBeUndefined();
  expect(await write(viewer, 50)).toMatchObject({ status: 413 });
  expect(await write(tenant.token, 50)).toBeUndefined();
});

test("a body's values are counted once its token may send it", async ({ tenant }) => {
  const request = await requester(tenant);
  const body = `{"ref":"tea","inputs":[${"0,".repeat(limits.jsonValues)}0]}`;
  const start = (token: string) => request(token, "registry.start_execution", body);

  expect(await start(await tenant.tokenFor("viewer"))).toMatchObject({ status: 403 });
  expect(await start(tenant.token)).toMatchObject({
    status: 413,
    detail: expect.stringContaining(`${limits.jsonValues} JSON values`),
  });
});
