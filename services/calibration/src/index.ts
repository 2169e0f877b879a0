import type { Platform } from "@skillplane/service-kit";
import { calibrationRows } from "./backup.ts";
import { startChecking } from "./impact/checking.ts";
import { impactHandlers } from "./impact/handlers.ts";
import { jobHandlers } from "./jobs/handlers.ts";
import { Jobs } from "./jobs/jobs.ts";
import { startWorking } from "./jobs/working.ts";
import { Lab } from "./lab/lab.ts";
import { queueHandlers } from "./queue/status.ts";
import { startReports } from "./reports/reports.ts";
import { runHandlers } from "./runs/handlers.ts";
import { Runs } from "./runs/runs.ts";
import { scenarioHandlers } from "./scenarios/handlers.ts";
import { Scenarios } from "./scenarios/scenarios.ts";
import { Tenants } from "./tenants.ts";
import { workspaceHandlers } from "./workspace/handlers.ts";

export { checkRedis } from "./queue/status.ts";
export { calibrationRows };

export async function startCalibration(platform: Platform): Promise<void> {
  await calibrationRows.migrate(platform.store.db);
  const tenants = new Tenants(platform);
  const runs = new Runs(platform);
  const jobs = new Jobs(platform);
  await Promise.all([tenants.follower, runs.projection, jobs.follower].map((one) => one.catchUp()));

  const scenarios = new Scenarios(platform, tenants);
  // Checks, jobs and requests each have a lab, so that a long job holds up neither of the others.
  startChecking(platform, tenants);
  startWorking(platform, tenants, jobs, scenarios);
  const lab = new Lab(platform, tenants);

  await platform.serve("calibration", {
    ...scenarioHandlers(tenants, scenarios),
    ...(await startReports(platform, tenants, scenarios)),
    ...runHandlers(platform, tenants, runs, lab),
    ...workspaceHandlers(platform, tenants, runs),
    ...impactHandlers(platform, tenants, lab),
    ...queueHandlers(platform),
    ...jobHandlers(platform, tenants, jobs),
    readCalibrationRows: ({ from }) => calibrationRows.read(platform.store.db, from),
  });
}
