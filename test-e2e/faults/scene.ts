import { setTimeout as sleep } from "node:timers/promises";
import type { Dice } from "../support/dice.ts";
import type { Cluster, Replica } from "./cluster.ts";
import type { Load } from "./load.ts";
import type { Losses } from "./losses.ts";
import { selections, type Workload } from "./workloads.ts";

export interface Scene {
  cluster: Cluster;
  load: Load;
  dice: Dice;
  losses: Losses;
}

export interface Fault {
  name: string;
  /** The workloads that must not see a single request fail. */
  spares?: Workload[];
  /** It needs PostgreSQL's own programs, which Docker does not give. */
  needsPrograms?: boolean;
  /** Resolves once what it broke is running again. */
  inject(scene: Scene): Promise<void>;
}

export const aMoment = ({ dice }: Scene) => sleep(dice.between(100, 600));

export const selectionGoesOn = ({ load }: Scene) => load.goesOn(selections.name, 4);

export const all = (replicas: Replica[], act: (replica: Replica) => unknown) =>
  Promise.all(replicas.map(act));

export async function whilePaused(replicas: Replica[], meanwhile: () => Promise<unknown>) {
  await all(replicas, ({ server }) => server.child.kill("SIGSTOP"));
  await meanwhile().finally(() => all(replicas, ({ server }) => server.child.kill("SIGCONT")));
}
