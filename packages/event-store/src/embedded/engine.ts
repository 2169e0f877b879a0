import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** PGlite in its thread. It takes one call at a time. */
export interface Engine {
  /**
   * Takes whole messages of PostgreSQL's wire protocol, and gives the reply to them. Rejects only
   * if the database has died.
   */
  exchange(request: Buffer): Promise<Buffer>;
  close(): Promise<void>;
}

export async function startEngine(folder: string): Promise<Engine> {
  const worker = new Worker(new URL("./pglite-worker.js", import.meta.url), {
    workerData: { folder },
    // The parent's loaders and flags are of no use to plain JavaScript.
    execArgv: [],
  });

  async function receive<Message>(): Promise<Message> {
    const [message] = await once(worker, "message");
    if (message instanceof Error) throw message;
    return message;
  }

  await receive<"ready">().catch((cause: Error) => {
    throw new Error(`Cannot open the database in ${folder}: ${cause.message}`, { cause });
  });

  return {
    async exchange(request: Buffer): Promise<Buffer> {
      const copy = new Uint8Array(request);
      worker.postMessage(copy, [copy.buffer]);
      const reply = await receive<Uint8Array>();
      return Buffer.from(reply.buffer);
    },
    async close(): Promise<void> {
      worker.postMessage("close");
      await once(worker, "exit");
    },
  };
}
