import { setTimeout as sleep } from "node:timers/promises";
import { serversAreInstalled } from "@skillplane/test-servers";
import { beforeAll, describe, test } from "vitest";
import { createVictim, thief } from "../support/calibration.ts";
import { Dice } from "../support/dice.ts";
import { bike } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { startBalancer } from "./balancer.ts";
import { type Cluster, startCluster } from "./cluster.ts";
import { planFaults } from "./faults.ts";
import { checkInvariants } from "./invariants.ts";
import { Load, type Write } from "./load.ts";
import { Losses } from "./losses.ts";
import { withStore } from "./record.ts";

/** Each check reads and rebuilds the whole store, so a long run starts afresh now and then. */
const FAULTS_PER_CLUSTER = 50;

const { FAULT_SEED: seed = "1", FAULT_COUNT: count = 5, FAULT_KIND: kind = "" } = process.env;
const plan = [...planFaults(new Dice(seed), Number(count), new RegExp(kind)).entries()];
let hasFailed = false;

for (let first = 0; first < plan.length; first += FAULTS_PER_CLUSTER) {
  describe(`with the seed ${seed}, every promise is kept through`, { timeout: 240_000 }, () => {
    let cluster: Cluster;
    let tenant: Tenant;
    let balancer: ReturnType<typeof startBalancer>;
    const writes: Write[] = [];
    const losses = new Losses();

    beforeAll(async () => {
      cluster = await startCluster();
      return cluster.stop;
    }, 240_000);

    beforeAll(async () => {
      tenant = await createTenant(cluster.address);
      await createVictim(tenant.client);
      await tenant.client.createSkill(thief);
      await tenant.client.startRun({ ref: bike.name });
      const gateways = cluster.replicasOf("gateway").map(({ server }) => server.url);
      balancer = startBalancer(gateways, tenant.token);
      return balancer.stop;
    });

    for (const [index, fault] of plan.slice(first, first + FAULTS_PER_CLUSTER)) {
      test(`${index + 1}: ${fault.name}`, async ({ skip, onTestFailed }) => {
        skip(hasFailed, "an earlier fault has left the system in doubt");
        skip(!!fault.needsPrograms && !serversAreInstalled(), "PostgreSQL is not installed");
        onTestFailed(() => {
          hasFailed = true;
        });
        const round = `${seed}-${index + 1}`;
        const dice = new Dice(round);
        const load = new Load(round, balancer.next, fault.spares ?? []);

        try {
          await sleep(dice.between(0, 400));
          await fault.inject({ cluster, load, dice, losses });
          await load.goesOn("edits", 2);
        } finally {
          await load.stop();
        }

        writes.push(...load.writes);
        await withStore(cluster.postgres.url, (store) =>
          checkInvariants({ cluster, store, client: tenant.client, load, writes, losses }),
        );
      });
    }
  });
}
