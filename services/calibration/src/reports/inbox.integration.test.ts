import { rm } from "node:fs/promises";
import { limits } from "@skillplane/contracts";
import { DIMENSIONS } from "@skillplane/encoder";
import { migrate, openStore, type Store } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import { beforeAll, expect, test } from "vitest";
import { migrations } from "../migrations.ts";
import { ListedGroups } from "./listed-groups.ts";
import { ReportVectors, vectorIn } from "./report-vectors.ts";
import { WaitingReports } from "./waiting-reports.ts";

let store: Store;
let reports: WaitingReports;
beforeAll(async () => {
  const dataDir = await createDataDir();
  store = await openStore({ dataDir }, console);
  await migrate(store.db, "calibration", migrations);
  reports = new WaitingReports({ store, config: { SKILLPLANE_REPORT_DAYS: 30 } });
  return () => store.close().then(() => rm(dataDir, { recursive: true }));
});

const claim = (message: string) => ({ skill: "tea", message, shouldSelect: true });

test("likely misses leave room for what a runtime reports", async () => {
  const caller = { tenant: "busy", name: "assistant" };
  await store.pool.query(
    `insert into calibration.reports
       (tenant, id, skill, message, should_select, times, reported_by, reported_at)
     select 'busy', n, 'tea', n, true, 1, 'ada', now() from generate_series(2, $1) n`,
    [0.9 * limits.reportsPerTenant],
  );

  const last = await reports.addMiss(caller, "ann", claim("the last"));

  expect(await reports.addMiss(caller, "ann", claim("one more"))).toBeNull();
  expect(await reports.addMiss(caller, "bob", claim("the last"))).toBe(last);
  expect(await reports.add(caller, claim("one more"))).toMatchObject({ times: 1 });
});

test("each report is encoded once, and again for another model", async () => {
  const caller = { tenant: "encoded", name: "assistant" };
  const vector = new Float32Array(DIMENSIONS).fill(1, 0, 1);
  const encoded: string[] = [];
  async function encode(_: string, text: string) {
    encoded.push(text);
    return vector;
  }
  const encoder = { status: { state: "ready" }, encode };
  const vectors = new ReportVectors({ store, encoder, logger: console }, reports);
  await reports.add(caller, claim("a cuppa"));

  await Promise.all([vectors.fill(caller.tenant), vectors.fill(caller.tenant)]);
  expect(encoded).toEqual(["a cuppa"]);
  await store.pool.query(
    "update calibration.reports set vector_model = 'old' where vector is not null",
  );
  const stored = async () =>
    vectorIn(await reports.of(caller.tenant).selectAll().executeTakeFirst());
  expect(await stored()).toBeUndefined();
  await vectors.fill(caller.tenant);

  expect(await stored()).toEqual(vector);
});

test("the oldest listed groups are forgotten once they hold too many reports", async () => {
  const groups = new ListedGroups({ store });
  const list = async (id: string) =>
    (await groups.remember("acme", [{ skill: "tea", reports: [{ id }] }]))[0].id;
  const old = await list("a");
  await store.pool.query(
    "update calibration.report_groups set size = $1, listed_at = now() - interval '1h'",
    [10 * limits.reportsPerTenant],
  );

  const recent = await list("b");

  await expect(groups.find("acme", old)).rejects.toThrow("List the groups again.");
  await expect(groups.find("another", recent)).rejects.toThrow("There is no group");
  expect(await groups.find("acme", recent)).toMatchObject({ reports: ["b"] });
});
