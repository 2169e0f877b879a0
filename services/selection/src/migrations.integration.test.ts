import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate, sql } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import { createLogger, Lifecycle, openPlatform, readConfig } from "@skillplane/service-kit";
import { expect, onTestFinished, test } from "vitest";
import { migrations } from "./migrations.ts";

async function openAtFirstRelease() {
  const config = readConfig({});
  const logger = createLogger(config);
  const lifecycle = new Lifecycle(logger);
  const dataDir = mkdtempSync(join(tmpdir(), "skillplane-counts-"));
  onTestFinished(() => lifecycle.stop().then(() => rmSync(dataDir, { recursive: true })));
  await createDataDir(join(dataDir, "database"));
  const platform = await openPlatform({ config, logger, lifecycle, dataDir });
  await migrate(platform.store.db, "selection", migrations.slice(0, 1));
  return platform;
}

test("the records of earlier releases get their outcomes", async () => {
  const { store } = await openAtFirstRelease();
  const records = [
    { selected: [{ via: "scored" }] },
    { selected: [{ via: "pinned" }], message: '\0 "via":"scored" "shortlist":[{' },
    { selected: [], shortlist: [{ name: "tea" }] },
  ];
  for (const record of records) {
    await sql`
      insert into selection.records (id, tenant, session, time, record)
      values (gen_random_uuid(), 'acme', 'chat', now(), ${JSON.stringify(record)})
    `.execute(store.db);
  }

  await migrate(store.db, "selection", migrations);

  const { rows } = await sql`select outcome from selection.records order by number`.execute(
    store.db,
  );
  expect(rows.map(({ outcome }) => outcome)).toEqual(["selected", "nothing", "shortlist"]);
});

test("the selection counts of 0.1.0 move to the shared store", async () => {
  const { store, selectionCounts } = await openAtFirstRelease();
  const lastSelectedAt = "2026-01-02T03:04:05.000Z";
  await sql`insert into selection.counts values ('acme', 'tea', 2, 7, ${lastSelectedAt})`.execute(
    store.db,
  );

  await migrate(store.db, "selection", migrations);

  expect((await selectionCounts.list("acme")).counts).toEqual([
    { name: "tea", number: 2, selections: 7, offers: 0, loads: 0, misses: 0, lastSelectedAt },
  ]);
});
