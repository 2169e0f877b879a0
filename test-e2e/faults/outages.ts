import { query, startPgBouncer } from "@skillplane/test-servers";
import { expect, onTestFinished } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { aMoment, type Fault, selectionGoesOn } from "./scene.ts";
import { selections } from "./workloads.ts";

/**
 * Mounting a small disk needs root, so triggers on every table raise the error that it would. A
 * full disk still takes a write that fits in the pages that it has, so only a share of them fail.
 */
async function failWrites(url: string, share: number) {
  await query(
    url,
    `create or replace function public.needs_room() returns trigger language plpgsql as
     'begin if random() < ${share} then raise disk_full; end if; return null; end'`,
  );
  const unguarded = await query<{ name: string }>(
    url,
    `select relid::regclass as name from pg_stat_user_tables
     where relid not in (select tgrelid from pg_trigger where tgname = 'needs_room')`,
  );
  // One at a time, since holding the locks of several could deadlock with the services.
  for (const { name } of unguarded) {
    await query(
      url,
      `create trigger needs_room before insert or update or delete on ${name}
       execute function public.needs_room()`,
    );
  }
}

const startsBefore = (name: string, server: "postgres" | "nats"): Fault => ({
  name: `a process that starts before ${name}`,
  async inject({ cluster, dice }) {
    const replica = dice.pick(cluster.replicas);
    await Promise.all([replica.server.kill(), cluster[server].kill()]);
    const readiness = async () => (await fetch(`${replica.server.url}/readyz`)).json();
    const waits = expect
      .poll(readiness, LONG_POLL)
      .toMatchObject({ status: 503, detail: expect.stringMatching(`waiting.*${name}`) });
    await Promise.all([replica.start(), waits.then(() => cluster[server].restart())]);
  },
});

export const outages: Fault[] = [
  {
    name: "a full disk",
    spares: [selections],
    async inject(scene) {
      const { url } = scene.cluster.postgres;
      await failWrites(url, scene.dice.pick([0.3, 1]));
      await Promise.all([
        scene.load.isTold("disk is full"),
        selectionGoesOn(scene),
        aMoment(scene),
      ]);
      await failWrites(url, 0);
    },
  },
  startsBefore("PostgreSQL", "postgres"),
  startsBefore("NATS", "nats"),
  {
    name: "PgBouncer put in front, killed, and taken away",
    needsPrograms: true,
    spares: [selections],
    async inject(scene) {
      const { databaseAddress, postgres } = scene.cluster;
      const pooler = await startPgBouncer(postgres.url);
      onTestFinished(pooler.stop);
      databaseAddress.redirect(pooler.url);
      databaseAddress.reset();
      await scene.load.goesOn("edits", 3);

      await pooler.kill();
      await selectionGoesOn(scene);
      await pooler.restart();
      await scene.load.goesOn("edits", 3);

      databaseAddress.redirect(postgres.url);
      await pooler.kill();
    },
  },
];
