import { parentPort } from "node:worker_threads";
import { CATALOGUE_CATEGORIES } from "@skillplane/catalogue";
import type { ContentBlobs } from "@skillplane/catalogue-index";
import { batches, START } from "@skillplane/event-store";
import { createBirpc } from "birpc";
import { SCENARIOS_CATEGORY } from "../scenarios/scenario-set.ts";
import { Bench, type BenchEvent } from "./bench.ts";
import { type Answer, answerOf, type Host } from "./protocol.ts";
import { type TaskName, tasks } from "./tasks.ts";

const CATEGORIES = [...CATALOGUE_CATEGORIES, SCENARIOS_CATEGORY];
/** Few, since requests wait for the embedded database, and for the main thread, during a read. */
const BLOBS_PER_READ = 100;

const offered = { run };
export type Offered = typeof offered;

const host = createBirpc<Host, Offered>(offered, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
  timeout: -1,
});

const blobs: ContentBlobs = {
  withBytes: async (tenant, entries) => {
    const digests = entries.map(({ digest }) => digest);
    const found = new Map<string, Uint8Array>();
    for (const batch of batches(digests, { maxItems: BLOBS_PER_READ })) {
      for (const [digest, bytes] of await host.readBlobs(tenant, batch)) found.set(digest, bytes);
    }
    return entries.map((entry) => ({
      ...entry,
      bytes: Buffer.from(found.get(entry.digest) ?? []),
    }));
  },
};

const benches = new Map<string, Bench>();
let position = START;

/** The main thread sends one task at a time, so the catalogue stands still while it runs. */
async function run(tenant: string, name: TaskName, input: unknown): Promise<Answer<unknown>> {
  await catchUp();
  const bench = benchOf(tenant);
  return answerOf(bench.use<unknown>(() => tasks[name](bench, input as never, host.report)));
}

async function catchUp(): Promise<void> {
  for (let atEnd = false; !atEnd; ) {
    const page = await host.readLog(position, CATEGORIES);
    for (const event of page.events) benchOf(event.metadata.tenant).apply(event as BenchEvent);
    ({ position, atEnd } = page);
  }
}

function benchOf(tenant: string): Bench {
  const bench = benches.get(tenant) ?? new Bench(tenant, blobs);
  benches.set(tenant, bench);
  return bench;
}
