import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type MessagePort, parentPort } from "node:worker_threads";
import { isProblem } from "@skillplane/contracts";
import { lowerThreadPriority } from "./priority.ts";
import { type Envelope, type Job, type JobOutcome, open, post } from "./protocol.ts";

/** Well above what the thread's modules and caches take. */
const GC_THRESHOLD_BYTES = 40 * 1024 * 1024;

const port = parentPort as MessagePort;

lowerThreadPriority();

// A worker cannot be started with this flag, so it is set here.
setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** A thread that falls idle allocates nothing, so V8 would let it keep what a large task left. */
function collectIfLarge(): void {
  const { used_heap_size, external_memory } = getHeapStatistics();
  if (used_heap_size + external_memory > GC_THRESHOLD_BYTES) collectGarbage();
}

async function answer({ module, name, args }: Job): Promise<JobOutcome> {
  try {
    const tasks = await import(module);
    return { result: await tasks[name](...args) };
  } catch (error) {
    return isProblem(error) ? { refusal: error.toJSON() } : { fault: error };
  }
}

port.on("message", async (envelope: Envelope) => {
  // Any byte array in the result may be transferred, since no task keeps a reference to one.
  post(port, await answer(open<Job>(envelope)), () => true);
  setImmediate(collectIfLarge);
});
