import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** PGlite in its thread. It takes one call at a time. */
export interface Engine {
  /** Takes whole messages of PostgreSQL's wire protocol, and gives the reply to them. */
  exchange(request: Buffer): Promise<Buffer>;
  close(): Promise<void>;
}

export async function startEngine(folder: string): Promise<Engine> {
  const worker = new Worker(new URL("./pglite-worker.js", import.meta.url), {
    workerData: { folder },
    // The parent's loaders and flags are of no use to plain JavaScript.
    execArgv: [],
  });
  await once(worker, "message").catch((cause: Error) => {
    throw new Error(`Cannot open the database in ${folder}: ${cause.message}`, { cause });
  });

  // No "error" listener from here on: if the thread dies, so does the process, and the next
  // start recovers from the write-ahead log.
  return {
    exchange(request: Buffer): Promise<Buffer> {
      return new Promise((resolve) => {
        worker.once("message", (reply: Uint8Array) => resolve(Buffer.from(reply.buffer)));
        const copy = new Uint8Array(request);
        worker.postMessage(copy, [copy.buffer]);
      });
    },
    async close(): Promise<void> {
      worker.postMessage("close");
      await once(worker, "exit");
    },
  };
}
