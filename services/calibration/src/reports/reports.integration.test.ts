import { rm } from "node:fs/promises";
import { migrate, openStore } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { migrations } from "../migrations.ts";
import { startReports } from "./start.ts";

const caller = { tenant: "acme", name: "assistant" };
const tenants = {
  fresh: async () => ({ catalogue: { skills: new Map([["tea", { name: "tea" }]]) } }),
};

test("a report expires unless it is repeated, cannot be accepted then, and is deleted", async () => {
  const dataDir = await createDataDir();
  const store = await openStore({ dataDir }, console);
  onTestFinished(() => store.close().then(() => rm(dataDir, { recursive: true })));
  await migrate(store.db, "calibration", migrations);
  const pass = (time) =>
    store.pool.query("update calibration.reports set reported_at = reported_at - $1::interval", [
      time,
    ]);
  const lifecycle = { every: vi.fn() };
  const config = { SKILLPLANE_REPORT_DAYS: 2 };
  const encoder = { status: { state: "off" } };
  const reports = await startReports({ store, config, lifecycle, encoder }, tenants, {
    sweep() {},
  });
  const report = (message) =>
    reports.reportMessage({ name: "tea", message, shouldSelect: true }, caller);

  const { id } = await report("said once");
  await report("said twice");
  await pass("24 hours");
  await report("said twice");
  await pass("25 hours");

  const listed = await reports.listReports({ limit: 10 }, caller);
  expect(listed.reports).toMatchObject([{ message: "said twice", times: 2 }]);
  await expect(reports.acceptReport({ id }, caller)).rejects.toThrow("It may have expired.");

  const [[, , sweep]] = lifecycle.every.mock.calls;
  await sweep();
  const { rows } = await store.pool.query("select message from calibration.reports");
  expect(rows).toEqual([{ message: "said twice" }]);
});
