import type { reportOperations } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { Scenarios } from "../scenarios/scenarios.ts";
import type { Tenants } from "../tenants.ts";
import type { WorkerThread } from "../worker/worker-thread.ts";
import { reportHandlers } from "./handlers.ts";
import { inboxHandlers } from "./inbox.ts";
import { ListedGroups } from "./listed-groups.ts";
import { eraseUnwantedMisses, missHandlers } from "./misses.ts";
import { ReportVectors } from "./report-vectors.ts";
import { Review } from "./review.ts";
import { WaitingReports } from "./waiting-reports.ts";

const SWEEP_MS = 10 * 60_000;

export async function startReports(
  platform: Platform,
  tenants: Tenants,
  scenarios: Scenarios,
  thread: WorkerThread,
): Promise<Handlers<keyof typeof reportOperations>> {
  const reports = new WaitingReports(platform);
  const vectors = new ReportVectors(platform, reports);
  const groups = new ListedGroups(platform);
  const review = new Review(reports, tenants, scenarios);

  async function sweep(): Promise<void> {
    await reports.deleteExpired();
    await groups.deleteExpired();
    await eraseUnwantedMisses(platform, reports);
    await scenarios.sweep();
  }
  await sweep();
  platform.lifecycle.every(SWEEP_MS, "delete expired reports", sweep);

  return {
    ...reportHandlers(tenants, reports, vectors, review),
    ...missHandlers(platform, tenants, reports, vectors),
    ...inboxHandlers(platform, { reports, vectors, groups, review, thread }),
  };
}
