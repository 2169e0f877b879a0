import { connect } from "@nats-io/transport-node";
import { createNatsClient } from "@skillplane/client";
import { expect, onTestFinished } from "vitest";
import { asks, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("the SDK over NATS sees its own writes, and moves bodies past 1 MiB", async ({ tenant }) => {
  const connection = await connect({ servers: tenant.natsUrl });
  onTestFinished(() => connection.close());
  const client = createNatsClient({ connection, tenant: tenant.name, token: tenant.token });
  const content = '"a"\n'.repeat(250_000);

  await client.createSkill({ ...tea, content });

  expect((await client.select({ message: asks.tea })).selected).toMatchObject([{ loaded: false }]);
  expect((await client.loadSkill({ ref: tea.name })).content).toBe(content);
  await expect(client.getSkill({ ref: "nothing" })).rejects.toMatchObject({ code: "not_found" });
});
