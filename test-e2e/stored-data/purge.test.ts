import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { startPostgres, type TestPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { folder } from "../support/files.ts";
import { type Env, run, startServer } from "../support/processes.ts";
import { asks, tea } from "../support/skills.ts";

const SLOW = { timeout: 240_000 };
const token = "owner-6f1c0a52-93d7-4be8-a4d1-27c58e0b93fa";
const { name } = tea;
const reason = "It names a customer.";
const PRIVATE = "Mrs Marzipan takes two sugars.";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
  return postgres.stop;
});

async function serve(DATABASE_URL: string, args: string[] = [], more: Env = {}) {
  const env = { SKILLPLANE_HOME: folder(), SKILLPLANE_ADMIN_TOKEN: token, DATABASE_URL, ...more };
  const { url, stop } = await startServer(args, env);
  onTestFinished(stop);
  const cli = (...words: string[]) =>
    run(words, { env: { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token } });
  return { stop, cli, client: createClient({ url, token }) };
}

async function query(connectionString: string, text: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

const privateBlobs = (database: string) =>
  query(database, "select digest from store.blob_chunks where position('Marzipan' in bytes) > 0");

test("a purge that was cut short is finished, and outlasts a restore", SLOW, async () => {
  const database = await postgres.createDatabase();
  const first = await serve(database, ["--seed"]);
  await first.client.createSkill(tea);
  await first.client.reviseSkill({ name, content: PRIVATE });
  await query(
    database,
    `create table public.blobs as table store.blobs;
     create table public.chunks as table store.blob_chunks`,
  );
  let { nextCursor: cursor } = await first.client.readBackup();
  await first.client.purgeVersion({ name, version: 2, reason });
  await first.client.purgeVersion({ name: "code-review", version: 1, reason });

  async function finishEarlierBackup() {
    while (cursor) cursor = (await first.client.readBackup({ cursor })).nextCursor;
  }
  await expect(finishEarlierBackup()).rejects.toThrow("purged while this backup was made");

  // As if the process had died between the event and the deletion.
  await first.stop();
  await query(
    database,
    `delete from store.purged_blobs;
     insert into store.blobs table public.blobs on conflict do nothing;
     insert into store.blob_chunks table public.chunks on conflict do nothing`,
  );
  expect(await privateBlobs(database)).toHaveLength(2);
  const restarted = await serve(database, ["--seed"]);
  expect(await privateBlobs(database)).toEqual([]);

  const file = join(folder(), "backup.jsonl.gz");
  expect(await restarted.cli("backup", file)).toMatchObject({ code: 0 });
  const elsewhere = await postgres.createDatabase();
  const { client, cli } = await serve(elsewhere, ["--restore", file]);
  expect(await privateBlobs(elsewhere)).toEqual([]);
  expect(await cli("rebuild")).toMatchObject({ code: 0 });
  expect(await cli("doctor")).toMatchObject({ code: 0 });
  expect((await client.select({ message: asks.tea })).selected).toMatchObject([
    { ref: `${name}@1` },
  ]);
  for (const ref of [`${name}@2`, "code-review"]) {
    await expect(client.loadSkill({ ref })).rejects.toMatchObject({ code: "purged" });
  }
});

test("a purge deletes the vectors that only its version had", { timeout: 600_000 }, async () => {
  const database = await postgres.createDatabase();
  const { client } = await serve(database, [], { SKILLPLANE_ENCODER: await modelFolder() });
  const vectors = () => query(database, "select digest from encoder.vectors order by digest");
  const encodeAll = () =>
    expect
      .poll(() => client.startRun({ ref: name, kind: "selection" }), LONG_POLL)
      .toMatchObject({ scorer: expect.stringMatching(/^hybrid/) });
  const evals = (query) => [
    { path: "evals/triggers.json", content: JSON.stringify([{ query, should_trigger: true }]) },
  ];
  await client.createSkill({
    ...tea,
    triggers: { examples: ["a cuppa"] },
    resources: evals(asks.tea),
  });
  await encodeAll();
  const before = await vectors();

  await client.reviseSkill({
    name,
    summary: `Brew tea. ${PRIVATE}`,
    triggers: { examples: ["a cuppa", "the usual for Marzipan"] },
    resources: evals("how does Mrs Marzipan take it?"),
  });
  await encodeAll();
  await expect
    .poll(() => client.getImpact({ ref: name }), LONG_POLL)
    .not.toMatchObject({ status: "pending" });
  expect(await vectors()).toHaveLength(before.length + 3);
  await client.purgeVersion({ name, version: 2, reason });

  expect(await vectors()).toEqual(before);
});
