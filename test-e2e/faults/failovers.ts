import { createClient } from "@skillplane/client";
import { dumpDatabase, query } from "@skillplane/test-servers";
import { expect, onTestFinished, vi } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import type { Cluster } from "./cluster.ts";
import { type Contents, readContents, withStore } from "./record.ts";
import { all, aMoment, type Fault, type Scene, selectionGoesOn, whilePaused } from "./scene.ts";
import { selections } from "./workloads.ts";

/** What the database held when it was cut off, when that was, and what it holds now. */
type GoBack = () => Promise<{ before: Contents; after: Contents; cutOffAt: number }>;

/** Every process checks the token of a scrape itself, so this asks each what it believes. */
function everyProcessAnswers({ replicas }: Cluster, token: string, status: number) {
  const headers = { authorization: `Bearer ${token}` };
  return all(replicas, ({ name, server }) =>
    vi.waitFor(async () => {
      const reply = await fetch(`${server.url}/metrics`, { method: "HEAD", headers });
      expect(reply.status, `how ${name} answers the token`).toBe(status);
    }, LONG_POLL),
  );
}

/** `mark` fixes the point that the database will go back to. */
const rewind = (name: string, mark: (scene: Scene) => Promise<GoBack>): Fault => ({
  name,
  needsPrograms: true,
  async inject(scene) {
    const { cluster, dice, load, losses } = scene;
    const ownerAt = (url: string) => createClient({ url, token: cluster.address.ownerToken });
    const newToken = () => ownerAt(cluster.address.url).createToken({ scope: "owner" });
    const revokedLater = await newToken();
    const goBack = await mark(scene);
    const lostToken = await newToken();
    await Promise.all([
      everyProcessAnswers(cluster, lostToken.token, 200),
      load.goesOn("edits", 2),
    ]);

    // Half the time, one process sleeps until other events have taken the lost ones' places.
    const sleepers = dice.oneIn(2) ? [dice.pick(cluster.replicas)] : [];
    const gateway = cluster.replicasOf("gateway").find((each) => !sleepers.includes(each));
    await whilePaused(sleepers, async () => {
      const { before, after, cutOffAt } = await goBack();
      losses.record(before, after, cutOffAt);
      const revoke = () =>
        ownerAt(gateway.server.url).revokeToken({ id: revokedLater.id }, { timeoutMs: 2000 });
      await vi.waitFor(revoke, LONG_POLL);
      if (sleepers.length === 0) return;
      const lostEnd = before.events.at(-1).position;
      await withStore(cluster.postgres.url, ({ log }) =>
        expect.poll(async () => (await log.head()) > lostEnd, LONG_POLL).toBe(true),
      );
    });

    await everyProcessAnswers(cluster, lostToken.token, 401);
    await everyProcessAnswers(cluster, revokedLater.token, 401);
  },
});

export const failovers: Fault[] = [
  rewind("a lagging standby promoted", async ({ cluster }) => {
    const primary = cluster.postgres;
    onTestFinished(primary.stop);
    const standby = await primary.startStandby();
    await standby.fallBehind();

    return async () => {
      await primary.kill();
      const cutOffAt = performance.now();
      await standby.promote();
      const after = await readContents(standby.url);
      cluster.moveTo(standby);
      // No process can reach it now. It is started only to tell what was lost.
      await primary.restart();
      return { before: await readContents(primary.url), after, cutOffAt };
    };
  }),

  rewind("a dump restored", async ({ cluster }) => {
    const { url } = cluster.postgres;
    const dump = await dumpDatabase(url);
    onTestFinished(dump.remove);

    return async () => {
      cluster.databaseAddress.freeze();
      cluster.databaseAddress.reset();
      await query(
        url,
        `select pg_terminate_backend(pid, 10000) from pg_stat_activity
         where backend_type = 'client backend' and pid <> pg_backend_pid()`,
      );
      const cutOffAt = performance.now();
      const before = await readContents(url);
      await dump.restore(url);
      const after = await readContents(url);
      cluster.databaseAddress.thaw();
      return { before, after, cutOffAt };
    };
  }),

  {
    name: "a switchover that leaves connections on the demoted server",
    needsPrograms: true,
    spares: [selections],
    async inject(scene) {
      const { cluster } = scene;
      const demoted = cluster.postgres;
      // It runs on through the checks, so that no process is helped off it.
      onTestFinished(demoted.stop);
      const standby = await demoted.startStandby();
      await demoted.switchOverTo(standby);
      await Promise.all([scene.load.isTold("read-only"), selectionGoesOn(scene), aMoment(scene)]);
      cluster.moveTo(standby);
    },
  },
];
