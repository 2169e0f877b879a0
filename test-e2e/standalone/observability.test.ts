import { readFileSync } from "node:fs";
import { connect } from "@nats-io/transport-node";
import { context, propagation, trace } from "@opentelemetry/api";
import { NodeSDK } from "@opentelemetry/sdk-node";
import { type Client, createNatsClient } from "@skillplane/client";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { pathsIn, startCollector } from "../support/collector.ts";
import { startServer } from "../support/processes.ts";
import { asks, createSkills, tea } from "../support/skills.ts";
import { startRealStack } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

const METRICS_TOKEN = "scrape-me";
/** Stands in every message and payload. */
const PRIVATE = "zanzibar";
const LONG_POLL = { timeout: 30_000 };

let collector: Awaited<ReturnType<typeof startCollector>>;
let system: Awaited<ReturnType<typeof startRealStack>>;
let tenant: Tenant;

beforeAll(async () => {
  collector = await startCollector();
  system = await startRealStack({
    ...collector.env,
    SKILLPLANE_LOG_LEVEL: "debug",
    SKILLPLANE_METRICS_TOKEN: METRICS_TOKEN,
  });
  tenant = await createTenant(system.address);
  await createSkills(tenant.client);

  // This process is the assistant's runtime, with a tracer of its own.
  for (const [name, value] of Object.entries(collector.env)) vi.stubEnv(name, value);
  const sdk = new NodeSDK({
    serviceName: "runtime",
    autoDetectResources: false,
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();

  return async () => {
    collector.stop();
    await Promise.allSettled([system.stop(), sdk.shutdown()]);
    // A shutdown leaves these registered, and a later test's tracer would be ignored.
    for (const api of [trace, context, propagation]) api.disable();
  };
});

/** Runs the work in a new trace, and resolves to its id. */
function traced(work: () => Promise<unknown>) {
  return trace.getTracer("test").startActiveSpan("turn", async (span) => {
    await work();
    span.end();
    return span.spanContext().traceId;
  });
}

function takeTurn(client: Client) {
  return traced(async () => {
    const message = `${asks.tea} ${PRIVATE}`;
    const { selected, selectionId } = await client.select({
      message,
      session: "s",
      turn: PRIVATE,
      attachments: [{ name: PRIVATE }],
    });
    await client.execute(selected[0].ref, { cup: PRIVATE }, async () => PRIVATE, { selectionId });
  });
}

/** Waits until the trace is one tree, with a path from its root that ends in each of these ways. */
async function expectTrace(traceId: string, endings: string[][]) {
  const paths = () => pathsIn(collector.spans, traceId);
  const isMissing = (ending: string[]) =>
    !paths().some((path) => path.slice(-ending.length).join() === ending.join());
  await expect.poll(() => endings.filter(isMissing), LONG_POLL).toEqual([]);
  const roots = () => new Set(paths().map(([root]) => root));
  await expect.poll(roots, LONG_POLL).toEqual(new Set(["runtime: turn"]));
}

const attributesOf = (traceId: string, name: string) =>
  collector.spans.find((span) => span.traceId === traceId && span.name === name)?.attributes;

const scrape = (url: string, token = METRICS_TOKEN) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });

async function scrapeAll() {
  const services = Object.values(system.services);
  return (await Promise.all(services.map(async ({ url }) => (await scrape(url)).text()))).join("");
}

const logs = () =>
  Object.values(system.services)
    .map(({ output }) => output.stderr)
    .join("");

const SELECT = "skillplane.{tenant}.selection.select";
const RECORD = "skillplane.{tenant}.registry.record_executions";

test("a turn over HTTP is one trace, from selection to the finished execution", async () => {
  const traceId = await takeTurn(tenant.client);

  await expectTrace(traceId, [
    [
      "gateway: POST /api/v1/select",
      `gateway: send ${SELECT}`,
      `selection: process ${SELECT}`,
      "selection: select skills",
    ],
    ["selection: execute_tool load_skill brew-tea"],
    [`registry: process ${RECORD}`, "registry: append execution"],
    ["registry: append execution", "registry: project registry.executions"],
    ["registry: send skillplane.{tenant}.events.SkillExecutionFinished"],
  ]);
  const { executions } = await tenant.client.listExecutions({ traceId });
  expect(executions).toMatchObject([{ ref: "brew-tea@1", status: "succeeded" }]);
  expect(attributesOf(traceId, "select skills")).toMatchObject({
    "skillplane.selection.id": executions[0].selectionId,
    "skillplane.selection.refs": ["brew-tea@1"],
    "skillplane.selection.confidences": [expect.any(Number)],
    "skillplane.selection.shortlist": expect.any(Array),
    "skillplane.selection.scorer": expect.stringMatching(/^words/),
  });
  expect(attributesOf(traceId, "execute_tool load_skill brew-tea")).toMatchObject({
    "gen_ai.skill.name": tea.name,
    "skillplane.skill.digest": executions[0].version.digest,
  });
  expect(logs()).toContain(`"trace_id":"${traceId}"`);
});

test("so is a turn over NATS", async () => {
  const connection = await connect({ servers: system.nats.url });
  onTestFinished(() => connection.close());

  const traceId = await takeTurn(
    createNatsClient({ connection, tenant: tenant.name, token: tenant.token }),
  );

  await expectTrace(traceId, [
    ["runtime: turn", `runtime: send ${SELECT}`, `selection: process ${SELECT}`],
    [
      "runtime: execute_tool skill brew-tea",
      `runtime: send ${RECORD}`,
      `registry: process ${RECORD}`,
    ],
    ["registry: send skillplane.{tenant}.events.SkillExecutionFinished"],
  ]);
});

test("an edit's trace reaches the projections of other processes", async () => {
  const traceId = await traced(() =>
    tenant.client.reviseSkill({ name: tea.name, content: PRIVATE }),
  );

  await expectTrace(traceId, [
    ["registry: append skill", "selection: project selection.index"],
    ["registry: append skill", "calibration: project calibration.catalogue"],
  ]);
});

test("a calibration is one trace, from the request to the worker's result", async () => {
  const scenario = { kind: "selection" as const, message: `tea ${PRIVATE}`, shouldSelect: true };
  await tenant.client.addScenarios({ name: tea.name, scenarios: [scenario] });

  const traceId = await traced(() => tenant.client.calibrate({ name: tea.name, notes: PRIVATE }));

  await expectTrace(traceId, [
    [
      "calibration: process skillplane.{tenant}.calibration.calibrate",
      "calibration: append job",
      "calibration: process jobs",
      "calibration: append job",
    ],
  ]);
});

test("a request that comes with no trace starts one, whose id is in the audit trail", async () => {
  await tenant.rest("PATCH", `/skills/${tea.name}`, { content: "Steep." });

  const { entries } = await tenant.client.auditSkill({ name: tea.name });

  const paths = () => pathsIn(collector.spans, entries[0].traceId as string);
  await expect.poll(paths, LONG_POLL).toContainEqual(["gateway: PATCH /api/v1/skills/:name"]);
});

test("no span, log line or metric holds a message, a payload or a token", async () => {
  const viewer = await tenant.tokenFor("viewer");
  const failing = () => Promise.reject(new Error(PRIVATE));
  await fetch(`${tenant.url}/t/${tenant.name}/${viewer}/.well-known/agent-skills/index.json`);
  await fetch(`${tenant.url}/${PRIVATE}/${viewer}`);
  await tenant.rest("POST", "/select", { message: asks.tea, [PRIVATE]: true });
  await tenant.client.search({ query: PRIVATE });
  await tenant.client.execute(tea.name, PRIVATE, failing).catch(() => {});
  // Each process exports in order, so this turn's spans come after all of those.
  await expectTrace(await takeTurn(tenant.client), [
    ["selection: select skills"],
    ["registry: append execution"],
  ]);

  const metrics = await scrapeAll();
  const told = [...collector.bodies, logs(), metrics].join("\n");

  const { ownerToken } = system.address;
  const secrets = [PRIVATE, "oolong", tenant.token, viewer, ownerToken, METRICS_TOKEN];
  expect(secrets.filter((secret) => told.includes(secret))).toEqual([]);
  expect([tenant.name, tea.name].filter((name) => metrics.includes(name))).toEqual([]);
});

test("metrics are for the metrics token and the owner, and for no tenant", async () => {
  const { url, ownerToken } = system.address;

  expect((await fetch(`${url}/metrics`)).status).toBe(401);
  expect((await scrape(url, "a-guess")).status).toBe(401);
  expect((await scrape(url, tenant.token)).status).toBe(403);
  expect((await scrape(url, ownerToken)).status).toBe(200);
  expect(
    (await tenant.rest("GET", "/skills", undefined, { authorization: `Bearer ${METRICS_TOKEN}` }))
      .status,
  ).toBe(401);
});

test("a made-up operation makes no series, and only selection reports an index", async () => {
  const connection = await connect({ servers: system.nats.url });
  onTestFinished(() => connection.close());
  await connection.request("skillplane.nobody.selection.made_up");

  const metrics = await scrapeAll();

  expect(metrics).toContain('{service="selection",operation="unknown",code="unauthenticated"} 1');
  expect(metrics.match(/^skillplane_index_skills .*/gm)).toEqual(["skillplane_index_skills 3"]);
});

test("every metric and label that the dashboard and the alerts name exists", async () => {
  const read = (path: string) =>
    parse(readFileSync(new URL(`../../infra/${path}`, import.meta.url), "utf8"));
  const queries: { expr: string }[] = [
    ...read("grafana/dashboard.json").panels.flatMap(({ targets }) => targets),
    ...read("prometheus/alerts.yml").groups.flatMap(({ rules }) => rules),
  ];
  const samples = `up 1\n${await scrapeAll()}`;

  for (const { expr } of queries) {
    const bare = expr.replace(/\{.*?\}|\[.*?\]|\bby \(.*?\)/g, "");
    const names = bare.match(/\b[a-z_]+\b(?!\s*\()/g) ?? [];
    const labels = expr.match(/\w+(?=!?=~?")|(?<=\bby \([\w, ]*)\w+/g) ?? [];
    expect(names, expr).not.toEqual([]);
    for (const name of names) {
      const sample = samples.match(new RegExp(`^${name}[{ ].*`, "m"))?.[0];
      expect(sample, name).toBeDefined();
      // Prometheus adds these two.
      const own = labels.filter((label) => label !== "job" && label !== "instance");
      for (const label of own) expect(sample).toMatch(new RegExp(`[{,]${label}=`));
    }
  }
});

test("the relay's lag grows while NATS is down, and falls when it is back", async () => {
  async function lag() {
    const metrics = await (await scrape(system.services.registry.url)).text();
    return Number(/^skillplane_relay_lag_seconds\S* (.*)/m.exec(metrics)?.[1]);
  }

  await system.nats.kill();
  await expect.poll(lag, LONG_POLL).toBeGreaterThan(2);
  await system.nats.restart();
  await expect.poll(lag, LONG_POLL).toBeLessThan(1);
});

test("a collector that never answers holds up neither a request nor a stop", async () => {
  const env = {
    ...system.env,
    OTEL_EXPORTER_OTLP_TIMEOUT: "600000",
    OTEL_BSP_EXPORT_TIMEOUT: "600000",
  };
  const replica = await startServer(["--only", "gateway"], env);
  collector.hang();

  const response = await fetch(`${replica.url}/api/v1/openapi.json`);
  await response.text();
  const { code, stderr } = await replica.stop();

  expect(response.status).toBe(200);
  expect(stderr).toContain("could not export the last spans");
  expect(code).toBe(0);
});
