import { setTimeout as sleep } from "node:timers/promises";
import { openStore, type Store } from "@skillplane/event-store";
import { beforeAll, describe, test } from "vitest";
import { createVictim, thief } from "../support/calibration.ts";
import { bike } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { startBalancer } from "./balancer.ts";
import { type Cluster, startCluster } from "./cluster.ts";
import { Dice } from "./dice.ts";
import { planFaults } from "./faults.ts";
import { checkInvariants } from "./invariants.ts";
import { Load, type Write } from "./load.ts";

const { FAULT_SEED: seed = "1", FAULT_COUNT: count = 5 } = process.env;
const plan = planFaults(new Dice(seed), Number(count));

let cluster: Cluster;
let store: Store;
let tenant: Tenant;
let balancer: ReturnType<typeof startBalancer>;
const writes: Write[] = [];
let hasFailed = false;

beforeAll(async () => {
  cluster = await startCluster();
  return cluster.stop;
}, 240_000);

describe(`with the seed ${seed}, nothing is lost to`, { timeout: 240_000 }, () => {
  beforeAll(async () => {
    store = await openStore({ databaseUrl: cluster.postgres.url }, { warn() {}, error() {} });
    tenant = await createTenant(cluster.address);
    await createVictim(tenant.client);
    await tenant.client.createSkill(thief);
    await tenant.client.startRun({ ref: bike.name });
    const gateways = cluster.replicasOf("gateway").map(({ server }) => server.url);
    balancer = startBalancer(gateways, tenant.token);
    return () => Promise.all([balancer.stop(), store.close()]);
  });

  for (const [index, { name, spares = [], inject }] of plan.entries()) {
    test(`${index + 1}: ${name}`, async ({ skip, onTestFailed }) => {
      skip(hasFailed, "an earlier fault has left the system in doubt");
      onTestFailed(() => {
        hasFailed = true;
      });
      const round = `${seed}-${index + 1}`;
      const dice = new Dice(round);
      const load = new Load(round, balancer.next, spares);

      try {
        await sleep(dice.between(0, 400));
        await inject({ cluster, load, dice });
        await load.goesOn("edits", 2);
      } finally {
        await load.stop();
      }

      writes.push(...load.writes);
      await checkInvariants({ cluster, store, client: tenant.client, load, writes });
    });
  }
});
