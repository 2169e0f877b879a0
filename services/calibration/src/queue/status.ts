import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isProblem, Problem } from "@skillplane/contracts";
import { outageProblem } from "@skillplane/event-store";
import {
  type Config,
  type Handlers,
  type Logger,
  type Platform,
  within,
} from "@skillplane/service-kit";

const PROBE_MS = 10_000;
const PROBE_AGAIN_MS = 250;

/** Throws if Redis refuses the settings. One that is down holds up only the jobs, not the start. */
export async function checkRedis(config: Config, logger: Logger): Promise<void> {
  try {
    await reachRedis(config);
  } catch (error) {
    if (!isProblem(error, "unavailable")) throw error;
    logger.warn({ err: error.cause }, `${error.message} Jobs and impact checks wait for it.`);
  }
}

/** Resolves to what Redis says of itself, or to nothing if the queue is in the database. */
async function reachRedis(config: Config): Promise<string | undefined> {
  if (!config.REDIS_URL) return undefined;
  const { readInfo } = await import("./redis-info.ts");
  return readInfo(config.REDIS_URL, config);
}

export function queueHandlers(platform: Platform): Handlers<"getJobQueue"> {
  return {
    getJobQueue: async () => {
      try {
        const info = await reachRedis(platform.config);
        await runEmptyJob(platform);
        if (info === undefined) return {};
        const evictionPolicy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "unknown";
        return { redis: { evictionPolicy, isAppendOnly: /^aof_enabled:1/m.test(info) } };
      } catch (error) {
        // Only an owner may ask, so the cause need not be hidden.
        const { message } = outageProblem(error) ?? (error as Error);
        throw new Problem("unavailable", `Jobs cannot run: ${message}`);
      }
    },
  };
}

/** In a queue of its own, so that it does not wait behind a long job. */
async function runEmptyJob(platform: Platform): Promise<void> {
  const { openQueue } = await import("./backends.ts");
  let hasRun = false;
  const queue = await openQueue(platform, { name: "probe", concurrency: 1 }, async () => {
    hasRun = true;
  });
  try {
    const deadline = Date.now() + PROBE_MS;
    // More than one, since the worker of a probe in another replica may take the first.
    while (!hasRun) {
      if (Date.now() > deadline) throw new Error("A worker got no job. The log has the cause.");
      await within(PROBE_MS, queue.add([randomUUID()]));
      await sleep(PROBE_AGAIN_MS);
    }
  } finally {
    await within(PROBE_MS, queue.close());
  }
}
