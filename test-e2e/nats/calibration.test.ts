import { connect } from "@nats-io/transport-node";
import { createNatsClient } from "@skillplane/client";
import { expect, onTestFinished } from "vitest";
import {
  checkOf,
  createVictim,
  endOf,
  LONG_POLL,
  punctures,
  routes,
  should,
  thief,
} from "../support/calibration.ts";
import { bike, namesOf } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("the gate holds a skill that steals messages, until it is calibrated", async ({ tenant }) => {
  const connection = await connect({ servers: tenant.natsUrl });
  onTestFinished(() => connection.close());
  const client = createNatsClient({ connection, tenant: tenant.name, token: tenant.token });
  const selected = async (message: string) => namesOf(await client.select({ message }));
  await createVictim(client);
  await client.setPolicy({ releaseGate: true });

  await client.createSkill(thief);
  await client.addScenarios({ name: thief.name, scenarios: should(routes) });

  const held = await checkOf(client, thief.name);
  expect(held).toMatchObject({ gated: true, status: "failed" });
  expect(held.regressions[0].after).toMatchObject({
    scenario: { skill: bike.name },
    wonInstead: thief.name,
  });
  expect(await selected(routes[0])).not.toContain(thief.name);

  const job = await endOf(client, await client.calibrate({ name: thief.name }));
  expect(job).toMatchObject({ status: "proposed", why: null });
  await client.applyJob({ id: job.id });

  await expect.poll(() => selected(routes[0]), LONG_POLL).toContain(thief.name);
  for (const message of routes) expect(await selected(message)).toEqual([thief.name]);
  for (const message of punctures) {
    const reply = await client.select({ message });
    expect([...reply.selected, ...reply.shortlist][0].name).toBe(bike.name);
    expect(namesOf(reply)).not.toContain(thief.name);
  }
  const { version } = await client.getSkill({ ref: thief.name });
  expect(version).toMatchObject({ number: 2, cause: "calibration", job: job.id });
});
