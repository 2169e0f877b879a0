import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { skillMd } from "../support/files.ts";
import { startRealStack } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

test("a service stops cleanly while it waits for one that has died", {
  timeout: 120_000,
}, async () => {
  const system = await startRealStack({ SKILLPLANE_DRAIN_SECONDS: "0" });
  onTestFinished(system.stop);
  const { name, client } = await createTenant(system.address);
  await system.services.registry.stop();
  // Takes a request and never answers, as a registry does that is killed at that moment.
  const connection = await connect({ servers: system.nats.url });
  onTestFinished(() => connection.close());
  const requests = connection.subscribe(`skillplane.${name}.registry.*`, { max: 1 });
  await connection.flush();

  const files = [{ path: "SKILL.md", data: Buffer.from(skillMd("chart")).toString("base64") }];
  const outcome = client.importSkills({ skills: [{ files }] }).catch((error) => error);
  await requests[Symbol.asyncIterator]().next();
  const { code } = await system.services.packaging.stop();

  expect(code).toBe(0);
  expect(await outcome).toMatchObject({ status: 503, retryable: true });
});
