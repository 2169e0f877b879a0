import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { limits, Problem } from "@skillplane/contracts";
import { FairLimiter } from "../runtime/fair-limiter.ts";
import { type Job, type JobOutcome, open, post } from "./protocol.ts";

/** The build makes this file of `worker.ts`. */
const WORKER_FILE = new URL("./offload-worker.js", import.meta.url);
const IDLE_MS = 60_000;
/** V8's default young generation is sized for a main thread, and several workers may run at once. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** All services in a process share one event loop, so they share one pool of threads too. */
const limiter = new FairLimiter(limits.tenantsAtFullLoad);
/** Each thread that has no task, with the timer that ends it to give its memory back. */
const idle = new Map<Worker, NodeJS.Timeout>();

const transferables = new WeakSet<Uint8Array>();

/** Lets `offload` move these bytes to a thread without a copy, which may leave them empty here. */
export function transferable<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
  // A transfer takes the whole underlying buffer, so a view on only part of one must be copied.
  if (bytes.length === bytes.buffer.byteLength) transferables.add(bytes);
  return bytes;
}

type Task = (...args: never) => unknown;

export type Offload<Tasks extends Record<keyof Tasks, Task>> = <Name extends keyof Tasks & string>(
  tenant: string,
  name: Name,
  ...args: Parameters<Tasks[Name]>
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

/**
 * Returns a function that runs a module's exports on a worker thread, queued fairly among tenants.
 * The exports take and return plain data, and may throw a `Problem`. `entry` is the module's name
 * among the build's entry points.
 */
export function offloadTo<Tasks extends Record<keyof Tasks, Task>>(entry: string): Offload<Tasks> {
  const module = new URL(`./${entry}.js`, import.meta.url).href;
  return async (tenant, name, ...args) => {
    const answer = await limiter.run(tenant, () => run({ module, name, args }));
    if ("refusal" in answer) throw Problem.fromJSON(answer.refusal);
    if ("fault" in answer) throw answer.fault;
    return answer.result as never;
  };
}

async function run(job: Job): Promise<JobOutcome> {
  const worker = takeThread();
  try {
    post(worker, job, (bytes) => transferables.has(bytes));
    // Rejects if the thread dies, as it does when it runs out of memory.
    const [envelope] = await once(worker, "message");
    release(worker);
    return open<JobOutcome>(envelope);
  } catch (fault) {
    end(worker);
    return { fault };
  }
}

function takeThread(): Worker {
  // Reuse the oldest thread, so that the others stay idle and end. Also, glibc keeps freed memory
  // with the thread that allocated it, so spreading large tasks over threads would hold more
  // memory.
  const [oldest] = [...idle.keys()].sort((a, b) => a.threadId - b.threadId);
  const worker = oldest ?? new Worker(WORKER_FILE, { resourceLimits });
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  worker.ref();
  return worker;
}

function release(worker: Worker): void {
  worker.unref();
  idle.set(worker, setTimeout(() => end(worker), IDLE_MS).unref());
}

function end(worker: Worker): void {
  idle.delete(worker);
  void worker.terminate();
}
