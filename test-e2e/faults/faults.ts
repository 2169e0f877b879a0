import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import type { Dice } from "../support/dice.ts";
import { SERVICES } from "../support/systems.ts";
import { failovers } from "./failovers.ts";
import { outages } from "./outages.ts";
import { all, aMoment, type Fault, selectionGoesOn, whilePaused } from "./scene.ts";
import { selections, workloads } from "./workloads.ts";

const killOne = (service: string): Fault => ({
  name: `kill -9 of one ${service} replica`,
  async inject({ cluster, dice }) {
    const replica = dice.pick(cluster.replicasOf(service));
    await replica.server.kill();
    await replica.start();
  },
});

const killServer = (name: string, server: "nats" | "redis", wipe: boolean): Fault => ({
  name,
  async inject(scene) {
    await scene.cluster[server].kill();
    await aMoment(scene);
    await scene.cluster[server].restart({ wipe });
  },
});

const faults: Fault[] = [
  ...SERVICES.map(killOne),
  killServer("kill -9 of NATS", "nats", false),
  killServer("kill -9 of NATS, with its store wiped", "nats", true),
  killServer("kill -9 of Redis", "redis", false),
  {
    name: "kill -9 of PostgreSQL",
    spares: [selections],
    async inject(scene) {
      await scene.cluster.postgres.kill();
      await selectionGoesOn(scene);
      await scene.cluster.postgres.restart();
    },
  },
  {
    name: "PostgreSQL frozen",
    spares: [selections],
    async inject(scene) {
      await all(scene.cluster.replicas, ({ links }) => links.postgres.freeze());
      await selectionGoesOn(scene);
      await all(scene.cluster.replicas, ({ links }) => links.postgres.thaw());
    },
  },
  ...failovers,
  ...outages,
  {
    name: "both registry replicas paused, then killed",
    spares: [selections],
    async inject(scene) {
      const replicas = scene.cluster.replicasOf("registry");
      await whilePaused(replicas, () => selectionGoesOn(scene));
      await all(replicas, ({ server }) => server.kill());
      await selectionGoesOn(scene);
      await all(replicas, (replica) => replica.start());
    },
  },
  {
    name: "a process paused",
    // The first of the two edits may have been under way before.
    inject: ({ cluster, dice, load }) =>
      whilePaused([dice.pick(cluster.replicas)], () =>
        Promise.all([load.goesOn("edits", 2), sleep(dice.between(500, 2500))]),
      ),
  },
  {
    name: "connections reset",
    async inject(scene) {
      const links = scene.cluster.replicas.flatMap((replica) => Object.values(replica.links));
      for (let round = 0; round < 3; round++) {
        for (const link of links) if (scene.dice.oneIn(3)) link.reset();
        await aMoment(scene);
      }
    },
  },
  {
    name: "a process's connections cut without a word",
    async inject({ cluster, dice }) {
      const { links } = dice.pick(cluster.replicas);
      for (const link of Object.values(links)) link.silence();
      await expect.poll(links.nats.silenced, LONG_POLL).toBe(0);
    },
  },
  {
    name: "a rolling restart of every service",
    spares: workloads,
    async inject({ cluster }) {
      async function restartInTurn(service: string) {
        for (const replica of cluster.replicasOf(service)) {
          const { code, stderr } = await replica.server.stop();
          expect(code, `how ${replica.name} exited, after\n${stderr.slice(-2000)}`).toBe(0);
          await replica.start();
        }
      }
      await Promise.all(SERVICES.map(restartInTurn));
    },
  },
];

/** Every kind of fault whose name matches, in some order, again and again up to the count. */
export function planFaults(dice: Dice, count: number, kind: RegExp) {
  const kinds = faults.filter(({ name }) => kind.test(name));
  if (kinds.length === 0) throw new Error(`No fault's name matches ${kind}.`);
  const rounds = Math.ceil(count / kinds.length);
  return Array.from({ length: rounds }, () => dice.shuffled(kinds))
    .flat()
    .slice(0, count);
}
