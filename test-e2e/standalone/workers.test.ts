import { once } from "node:events";
import { createConnection } from "node:net";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { completionOf, type MockModel, startMockModel } from "@skillplane/test-servers";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { createVictim, endOf, LONG_POLL, thief } from "../support/calibration.ts";
import { tea } from "../support/skills.ts";
import { startRealStack } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

let model: MockModel;
let system: Awaited<ReturnType<typeof startRealStack>>;
let tenant: Tenant;

beforeAll(async () => {
  model = await startMockModel();
  system = await startRealStack({ SKILLPLANE_MODEL_URL: model.url, SKILLPLANE_MODEL: "mock" });
  return () => Promise.all([system.stop(), model.stop()]);
});

beforeEach(async () => {
  model.requests.length = 0;
  tenant = await createTenant(system.address);
});

/** Starts a job, and leaves it waiting for the model in its third stage. */
async function stuckJob() {
  await createVictim(tenant.client);
  await tenant.client.createSkill(thief);
  model.replies.push(completionOf({ shouldSelect: [], shouldNot: [] }), "silence");
  const job = await tenant.client.calibrate({ name: thief.name });
  await expect.poll(() => model.requests.length, LONG_POLL).toBe(2);
  return job;
}

async function flushRedis() {
  const socket = createConnection(system.redis.port, system.redis.host).setEncoding("utf8");
  socket.write("FLUSHALL\r\n");
  expect(await once(socket, "data")).toEqual(["+OK\r\n"]);
  socket.destroy();
}

/** A plain subscriber cannot count events: it hears one again from each relay that races. */
async function countInStream(type: string) {
  const connection = await connect({ servers: system.nats.url });
  try {
    const subject = `skillplane.${tenant.name}.events.${type}`;
    const { streams } = await jetstreamManager(connection);
    const { state } = await streams.info("SKILLPLANE_EVENTS", { subjects_filter: subject });
    return state.subjects?.[subject] ?? 0;
  } finally {
    await connection.close();
  }
}

test("a cancelled job frees its worker, which drafts scenarios and rewrites a skill", async () => {
  const { client } = tenant;
  const stuck = await stuckJob();
  await client.cancelJob({ id: stuck.id });

  const occasions = ["breakfast", "guests", "elevenses", "grandma", "a picnic", "the builders"];
  const shouldSelect = occasions.map((occasion) => `a cuppa of rooibos for ${occasion}`);
  const rewrite = {
    summary: `${tea.summary} Make a cuppa of rooibos.`,
    content: "Milk last.",
    rationale: "",
  };
  model.replies.push(
    { status: 429, headers: { "retry-after-ms": "10" } },
    completionOf({ shouldSelect, shouldNot: ["a tea towel pattern"] }),
    completionOf(rewrite),
  );
  const job = await endOf(client, await client.calibrate({ name: tea.name, notes: "Add milk." }));
  expect(job, job.result.remarks.join()).toMatchObject({
    why: null,
    tokens: 1000,
    result: { optimiser: "model" },
  });
  await client.applyJob({ id: job.id });

  const shown = JSON.stringify(model.requests.at(-1).body);
  expect(shouldSelect.filter((message) => !shown.includes(message))).not.toEqual([]);
  const { scenarios } = await client.listScenarios({ name: tea.name });
  expect(scenarios.map(({ modelLabelled }) => modelLabelled)).toEqual(Array(7).fill(true));
  expect(await client.getSkill({ ref: tea.name })).toMatchObject({
    summary: rewrite.summary,
    content: expect.stringContaining(rewrite.content),
  });
  expect((await client.getJob({ id: stuck.id })).status).toBe("cancelled");
});

test("a job ends once, though its worker is killed and Redis is flushed", async () => {
  const { id } = await stuckJob();
  expect((await tenant.client.getJob({ id })).stages.at(-1).stage).toBe("candidate");

  await system.services.calibration.kill();
  await flushRedis();
  model.replies.push({ body: "nonsense" }, { body: "nonsense" });
  await Promise.all([system.startService("calibration"), system.startProcess("calibration")]);

  expect(await endOf(tenant.client, { id })).toMatchObject({
    status: "proposed",
    attempts: 2,
    result: {
      optimiser: "built-in",
      remarks: expect.arrayContaining([expect.stringContaining("not the JSON")]),
    },
  });
  const { applied } = await tenant.client.applyJob({ id });
  expect(applied.versions).toEqual([{ name: thief.name, number: 2 }]);
  // The stream is in the log's order, so every proposal is there by the time that this event is.
  await expect.poll(() => countInStream("CalibrationApplied"), LONG_POLL).toBe(1);
  expect(await countInStream("CalibrationProposed")).toBe(1);
});
