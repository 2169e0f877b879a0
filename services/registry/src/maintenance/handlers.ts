import { probeWrites, readSettings, resetProjections, sweepBlobs } from "@skillplane/event-store";
import { describeProcesses, type Handlers, type Platform } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { checkBlobs } from "./blob-check.ts";

const SWEEP_MS = 3_600_000;

/** Operations on the whole store, over all tenants. */
export function startMaintenance(
  platform: Platform,
  skills: Skills,
): Handlers<"rebuildReadModels" | "getStatus" | "checkBlobs"> {
  const { store, config, lifecycle, logger, reporter } = platform;
  const stopping = new AbortController();
  lifecycle.every(SWEEP_MS, "sweep blobs", async () => {
    const blobs = await sweepBlobs(store, logger, stopping.signal);
    if (blobs > 0) logger.info({ blobs }, "swept blobs that no event names");
  });
  lifecycle.onStop(() => stopping.abort());

  return {
    rebuildReadModels: async (_, { name }) => {
      await resetProjections(store.db);
      logger.info({ by: name }, "rebuilding the read models");
      return { startedAt: new Date().toISOString() };
    },
    getStatus: async () => {
      await probeWrites(store.db);
      await reporter.report();
      return {
        database: {
          kind: config.DATABASE_URL ? "postgres" : "embedded",
          ...(await readSettings(store.db)),
        },
        logs: config.EVENTSTORE_URL ? "eventstoredb" : "database",
        bus: config.NATS_URL ? "nats" : "in-process",
        processes: await describeProcesses(store),
      };
    },
    checkBlobs: ({ cursor }) => checkBlobs(store, skills, cursor),
  };
}
