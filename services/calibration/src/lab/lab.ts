import { Worker } from "node:worker_threads";
import { Problem } from "@skillplane/contracts";
import { decode, type Platform } from "@skillplane/service-kit";
import { type BirpcReturn, createBirpc } from "birpc";
import { Line } from "./line.ts";
import type { Host } from "./protocol.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";
import type { Offered } from "./worker.ts";

/** The build makes this file of `worker.ts`. */
const WORKER_FILE = new URL("./calibration-worker.js", import.meta.url);
const IDLE_MS = 10 * 60_000;
const LOG_PAGE = 500;

interface TaskOptions {
  /** Ends the task at once, by ending its thread. */
  signal?: AbortSignal;
  report?: Host["report"];
  /** Of the waiting tasks on one topic, only the newest runs. */
  topic?: string;
}

interface Thread {
  worker: Worker;
  remote: BirpcReturn<Offered, Host>;
}

/**
 * A thread for heavy work, which runs one task at a time on the catalogue as the log then has it.
 * It starts with the first task, and ends when it has been idle, to give its index's memory back.
 */
export class Lab {
  readonly #platform: Platform;
  readonly #line = new Line();
  #thread: Thread | undefined;
  #report: Host["report"] | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(platform: Platform) {
    this.#platform = platform;
    platform.lifecycle.onStop(() => this.#end());
  }

  run<Name extends TaskName>(
    tenant: string,
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskOutput<Name>> {
    const task = (): Promise<unknown> => this.#runNow(tenant, name, input, options);
    return this.#line.join(tenant, task, options.topic) as Promise<TaskOutput<Name>>;
  }

  async #runNow(
    tenant: string,
    name: TaskName,
    input: unknown,
    { signal, report }: TaskOptions,
  ): Promise<unknown> {
    signal?.throwIfAborted();
    const end = (): void => void this.#end();
    signal?.addEventListener("abort", end);
    clearTimeout(this.#idleTimer);
    this.#report = report;
    this.#thread ??= this.#start();
    try {
      const answer = await this.#thread.remote.run(tenant, name, input);
      if ("problem" in answer) throw Problem.fromJSON(answer.problem);
      return answer.value;
    } finally {
      signal?.removeEventListener("abort", end);
      this.#idleTimer = setTimeout(end, IDLE_MS).unref();
    }
  }

  #start(): Thread {
    const { store, logger } = this.#platform;
    const host: Host = {
      readLog: async (after, categories) => {
        const page = await store.log.read({ after, categories, limit: LOG_PAGE });
        return { ...page, events: decode(page.events) };
      },
      readBlobs: async (tenant, digests) => {
        const found = await store.blobs.getMany(tenant, digests);
        // A small buffer is a view of a shared slab, all of which would be cloned with it.
        return new Map(Array.from(found, ([digest, bytes]) => [digest, new Uint8Array(bytes)]));
      },
      report: async (progress) => this.#report?.(progress),
    };
    const worker = new Worker(WORKER_FILE);
    const remote = createBirpc<Offered, Host>(host, {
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
