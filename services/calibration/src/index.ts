// The calibration service: scenarios, test runs (runs/), the checks behind the release gate
// (impact/) and tuning jobs (jobs/). Start at impact/checking.ts or jobs/handlers.ts. All scoring
// runs on worker threads (worker/), and queue/ shares checks and jobs among replicas.

import type { Platform } from "@skillplane/service-kit";
import { calibrationRows } from "./backup.ts";
import { startChecking } from "./impact/checking.ts";
import { impactHandlers } from "./impact/handlers.ts";
import { startDraftingByPolicy } from "./jobs/drafting/by-policy.ts";
import { jobHandlers } from "./jobs/handlers.ts";
import { startJobWorker } from "./jobs/job-worker.ts";
import { Jobs } from "./jobs/jobs.ts";
import { queueHandlers } from "./queue/status.ts";
import { startReports } from "./reports/start.ts";
import { runHandlers } from "./runs/handlers.ts";
import { Runs } from "./runs/runs.ts";
import { scenarioHandlers } from "./scenarios/handlers.ts";
import { Scenarios } from "./scenarios/scenarios.ts";
import { Tenants } from "./tenants.ts";
import { waitingHandlers } from "./waiting/handlers.ts";
import { WorkerThread } from "./worker/worker-thread.ts";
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
  // Checks, jobs and requests each have a thread, so that a long job delays only jobs.
  startChecking(platform, tenants);
  startJobWorker(platform, tenants, jobs, scenarios);
  startDraftingByPolicy(platform, tenants, jobs);
  const thread = new WorkerThread(platform, tenants);

  await platform.serve("calibration", {
    ...scenarioHandlers(tenants, scenarios),
    ...(await startReports(platform, tenants, scenarios, thread)),
    ...runHandlers(platform, tenants, runs, thread),
    ...workspaceHandlers(platform, tenants, runs),
    ...impactHandlers(platform, tenants, thread),
    ...waitingHandlers(platform, tenants),
    ...queueHandlers(platform),
    ...jobHandlers(platform, tenants, jobs),
    readCalibrationRows: ({ from }) => calibrationRows.read(platform.store.db, from),
  });
}
