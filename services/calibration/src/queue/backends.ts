import { type Platform, tlsFiles } from "@skillplane/service-kit";
import { type IQueueBackend, Queue, Worker } from "bullmq";
import { migrateQueues, PostgresBackend } from "./postgres-backend.ts";

/** Locks are short, so a dead worker is noticed early. Heavy work is on other threads. */
const WORKER_OPTIONS = {
  lockDuration: 10_000,
  stalledInterval: 3000,
  // The log counts a job's attempts, since the queue may forget.
  maxStalledCount: 1000,
  runRetryDelay: 1000,
};
/** Ends a connection that has gone silent. An idle worker hears from Redis every 5 seconds. */
const REDIS_SILENCE_MS = 8000;
const DISPOSABLE = { removeOnComplete: true, removeOnFail: true };

/** A BullMQ queue with its worker. It holds only keys: the log says what each stands for. */
export interface KeyQueue {
  /** A key that is already waiting or being worked on is not added again. */
  add(keys: readonly string[]): Promise<void>;
  close(): Promise<void>;
}

interface QueueSettings {
  name: string;
  concurrency: number;
}

export async function openQueue(
  platform: Platform,
  settings: QueueSettings,
  work: (key: string) => Promise<void>,
): Promise<KeyQueue> {
  const { name } = settings;
  const { queue, worker, wake } = await connect(platform, settings, (job) => work(job.name));
  const warn = (err: Error): void => platform.logger.warn({ err, queue: name }, "a queue failed");
  queue.on("error", warn);
  worker.on("error", warn);
  return {
    add: async (keys) => {
      // BullMQ refuses an id that is a number.
      const jobs = keys.map((key) => ({
        name: key,
        data: {},
        opts: { jobId: `${name}-${key}`, ...DISPOSABLE },
      }));
      await queue.addBulk(jobs);
      wake?.();
    },
    close: async () => {
      // A graceful close waits for ever on a Redis that is down. On PostgreSQL it is the forced
      // close that hangs, since it leaves the worker's timer running.
      const force = platform.config.REDIS_URL !== undefined;
      await Promise.all([worker.close(force), queue.getBackend().close(force)]);
    },
  };
}

type Connected = {
  queue: Pick<Queue, "addBulk"> & { getBackend(): IQueueBackend } & NodeJS.EventEmitter;
  worker: Pick<Worker, "close"> & NodeJS.EventEmitter;
  /** Tells the worker of new jobs, where the server does not. */
  wake?(): void;
};

async function connect(
  { config, store }: Platform,
  { name, concurrency }: QueueSettings,
  run: (job: { name: string }) => Promise<void>,
): Promise<Connected> {
  const workerOptions = { ...WORKER_OPTIONS, concurrency };
  if (config.REDIS_URL) {
    const tls = tlsFiles(config, "REDIS");
    const connection = {
      url: config.REDIS_URL,
      tls,
      socketTimeout: REDIS_SILENCE_MS,
      reconnectOnError: isDemoted,
    };
    const options = { connection, prefix: "skillplane" };
    const worker = new Worker(name, run, { ...options, ...workerOptions });
    return { queue: new Queue(name, options), worker };
  }

  await migrateQueues(store.db);
  const backend = new PostgresBackend(store.db, name, workerOptions);
  const options = { connection: {} };
  return {
    queue: new Queue(name, options, () => new PostgresBackend(store.db, name)),
    worker: new Worker(name, run, { ...options, ...workerOptions }, () => backend),
    wake: () => backend.wake(),
  };
}

/** After a failover, an open connection still leads to the old primary. */
function isDemoted({ message }: Error): boolean {
  return message.includes("READONLY");
}
