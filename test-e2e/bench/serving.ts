import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, headers, type NatsConnection } from "@nats-io/transport-node";
import { startRealStack } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { makeSkills, messages } from "./catalogue.ts";
import { median, medianMs, percentile, perSecond, report, timed } from "./measure.ts";
import { fill } from "./tree.ts";

const ROUNDS = 5;
const IN_FLIGHT = 64;
const EDITS = 100;
/** For the projections and the impact check that an import sets off. */
const SETTLE_MS = 15_000;

/** The selection service as its own process, asked over real NATS, with the encoder off. */
export async function benchServing(): Promise<void> {
  const system = await startRealStack({ SKILLPLANE_ENCODER: "off" });
  const connection = await connect({ servers: system.nats.url, noAsyncTraces: true });
  const echo = fork(new URL("echo-responder.ts", import.meta.url), [system.nats.url]);
  try {
    await once(echo, "message");
    const thousand = await createTenant(system.address);
    await fill(thousand, 1_000);
    await besideEcho(connection, thousand);

    const tenThousand = await createTenant(system.address);
    await fill(tenThousand, 10_000);
    await freshness(connection, tenThousand);
  } finally {
    echo.kill();
    await connection.close();
    await system.stop();
  }
}

function requester(connection: NatsConnection, tenant: Tenant) {
  const options = { headers: headers(), timeout: 30_000 };
  options.headers.set("Authorization", `Bearer ${tenant.token}`);
  const send = (subject: string, body: string) => connection.request(subject, body, options);
  const select = (body: string) => send(`skillplane.${tenant.name}.selection.select`, body);
  return { send, select };
}

/** The two take turns, so that a busy moment of the machine falls on both. */
async function besideEcho(connection: NatsConnection, tenant: Tenant) {
  const { send, select } = requester(connection, tenant);
  await tenant.client.select({ message: "wait for the index" });
  const bodies = messages().map((message) => JSON.stringify({ message }));
  const sizes: number[] = [];
  for (const body of bodies) {
    const reply = await select(body);
    if (!reply.json().selected) throw new Error(reply.string());
    sizes.push(reply.data.length);
  }

  const count = bodies.length;
  const sides = [
    (run: number) => send(`echo.${sizes[run % count]}`, bodies[run % count]),
    (run: number) => select(bodies[run % count]),
  ].map((request) => ({ request, latencies: [], rates: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { request, latencies, rates } of sides) {
      rates.push(await perSecond(4 * count, IN_FLIGHT, request));
      latencies.push(await medianMs(count, request));
    }
  }

  const [echo, ours] = sides.map(({ latencies, rates }) => [median(latencies), median(rates)]);
  const meanBytes = Math.round(sizes.reduce((sum, size) => sum + size) / count);
  report(`Selection from words over NATS, 1,000 skills, replies of ${meanBytes} bytes on average`, {
    "median (ms)": { echo: echo[0], selection: ours[0], ratio: ours[0] / echo[0] },
    "per second": { echo: echo[1], selection: ours[1], ratio: ours[1] / echo[1] },
  });
}

/** From an edit's acknowledgement to a selection that holds it, asking with no `after`. */
async function freshness(connection: NatsConnection, tenant: Tenant) {
  const { select } = requester(connection, tenant);
  await sleep(SETTLE_MS);
  const waits: number[] = [];
  for (const { name, content } of makeSkills(EDITS)) {
    const { ref } = await tenant.client.reviseSkill({ name, content: `${content}\nRevised.` });
    const body = JSON.stringify({ message: name, explicit: [name] });
    const isSelected = async () => (await select(body)).json().selected.some((s) => s.ref === ref);
    waits.push(
      await timed(async () => {
        while (!(await isSelected())) await sleep(1);
      }),
    );
  }
  report(`A new version becomes selectable, 10,000 skills, ${EDITS} edits`, {
    "wait (ms)": { median: median(waits), p95: percentile(waits, 0.95), most: Math.max(...waits) },
  });
}
