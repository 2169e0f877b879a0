import { Worker } from "node:worker_threads";
import { Problem } from "@skillplane/contracts";
import type { Platform } from "@skillplane/service-kit";
import { type BirpcReturn, createBirpc } from "birpc";
import { isEncoderOn, vectorsOf } from "../encoding.ts";
import type { JobProgress } from "../jobs/task.ts";
import { ReportTexts } from "../reports/texts.ts";
import type { Tenants } from "../tenants.ts";
import { type MainThreadApi, orThrow, settle, type WorkerSettings } from "./protocol.ts";
import { TaskQueue } from "./task-queue.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";
import type { WorkerApi } from "./worker.ts";

/** The build makes this file of `worker.ts`. */
const WORKER_FILE = new URL("./calibration-worker.js", import.meta.url);
const IDLE_MS = 10 * 60_000;
/** The default is sized for a main thread. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };
const LOG_PAGE = 500;

interface TaskOptions {
  /** Ends the task at once, by ending its thread, and with it any other tenant's task. */
  signal?: AbortSignal;
  report?: (progress: JobProgress) => Promise<void>;
  /** Of the waiting tasks that share a topic, only the newest runs. */
  topic?: string;
}

interface RunningThread {
  worker: Worker;
  remote: BirpcReturn<WorkerApi, MainThreadApi>;
}

/**
 * A thread for heavy work, which runs a tenant's tasks one at a time on the catalogue as the log
 * then has it. It starts with the first task, and ends when it has been idle, to give memory back.
 */
export class WorkerThread {
  readonly #platform: Platform;
  readonly #idleMs: number;
  readonly #queue = new TaskQueue();
  /** The options of each tenant's running task. */
  readonly #running = new Map<string, TaskOptions>();
  #thread: RunningThread | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(platform: Platform, tenants: Tenants, { idleMs = IDLE_MS } = {}) {
    this.#platform = platform;
    this.#idleMs = idleMs;
    platform.lifecycle.onStop(() => this.#end());
    tenants.onPurge((tenant) => {
      // If this fails, the next task catches up, or the thread ends for being idle.
      if (this.#thread) this.run(tenant, "catchUp", undefined, { topic: "purge" }).catch(() => {});
    });
  }

  run<Name extends TaskName>(
    tenant: string,
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskOutput<Name>> {
    const task = (): Promise<unknown> => this.#runNow(tenant, name, input, options);
    return this.#queue.enqueue(tenant, task, options.topic) as Promise<TaskOutput<Name>>;
  }

  async #runNow(
    tenant: string,
    name: TaskName,
    input: unknown,
    options: TaskOptions,
  ): Promise<unknown> {
    const { signal } = options;
    signal?.throwIfAborted();
    const end = (): void => void this.#end();
    signal?.addEventListener("abort", end);
    clearTimeout(this.#idleTimer);
    this.#running.set(tenant, options);
    this.#thread ??= this.#start();
    try {
      return orThrow(await this.#thread.remote.run(tenant, name, input));
    } finally {
      signal?.removeEventListener("abort", end);
      this.#running.delete(tenant);
      if (this.#running.size === 0) this.#idleTimer = setTimeout(end, this.#idleMs).unref();
    }
  }

  #start(): RunningThread {
    const { store, events, logger } = this.#platform;
    const api: MainThreadApi = {
      readLog: (after, categories) => events.readPage(after, categories, LOG_PAGE),
      readBlobs: async (tenant, digests) => {
        const found = await store.blobs.findMany(tenant, digests);
        // Copy, or a small Buffer would bring Node's whole shared pool across the thread.
        return new Map(Array.from(found, ([digest, bytes]) => [digest, new Uint8Array(bytes)]));
      },
      readMessages: (tenant, ids) => new ReportTexts(store.db, tenant).read(ids),
      readVectors: (tenant, texts, kind) => settle(vectorsOf(this.#platform, tenant, texts, kind)),
      report: async (tenant, progress) => this.#running.get(tenant)?.report?.(progress),
    };
    const workerData: WorkerSettings = { isEncoderOn: isEncoderOn(this.#platform) };
    const worker = new Worker(WORKER_FILE, { workerData, resourceLimits });
    const remote = createBirpc<WorkerApi, MainThreadApi>(api, {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on("message", listener),
      timeout: -1,
    });
    worker.on("error", (err) => {
      logger.error({ err }, "a calibration thread died");
      if (this.#thread?.worker === worker) void this.#end();
    });
    return { worker, remote };
  }

  async #end(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    thread?.remote.$close(new Problem("unavailable", "The work was interrupted. Try again."));
    await thread?.worker.terminate();
  }
}
