import { parentPort, workerData } from "node:worker_threads";
import { CATALOGUE_CATEGORIES } from "@skillplane/catalogue";
import type { ContentBlobs } from "@skillplane/catalogue-index";
import { SCENARIOS_CATEGORY } from "@skillplane/contracts";
import { batches, MissingBlobs, START } from "@skillplane/event-store";
import type { Vector } from "@skillplane/selector";
import { createBirpc } from "birpc";
import type { Progress } from "../jobs/task.ts";
import { Bench, type BenchEvent } from "./bench.ts";
import type { TextKind } from "./bench-vectors.ts";
import { type Answer, answerOf, type Host, orThrow, type WorkerSettings } from "./protocol.ts";
import { type TaskName, tasks } from "./tasks.ts";

const CATEGORIES = [...CATALOGUE_CATEGORIES, SCENARIOS_CATEGORY];
/** Few, since requests wait for the embedded database, and for the main thread, during a read. */
const BLOBS_PER_READ = 100;
const VECTORS_PER_READ = 500;

const { isEncoderOn }: WorkerSettings = workerData;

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
    const missing = digests.filter((digest) => !found.has(digest));
    if (missing.length > 0) throw new MissingBlobs(tenant, missing);
    return entries.map((entry) => ({
      ...entry,
      bytes: Buffer.from(found.get(entry.digest) as Uint8Array),
    }));
  },
};

async function fetchVectors(tenant: string, texts: string[], kind: TextKind): Promise<Vector[]> {
  const vectors: Vector[] = [];
  for (const batch of batches(texts, { maxItems: VECTORS_PER_READ })) {
    vectors.push(...orThrow(await host.readVectors(tenant, batch, kind)));
  }
  return vectors;
}

const benches = new Map<string, Bench>();
let position = START;
let reading: Promise<void> = Promise.resolve();

/** The main thread sends one task of a tenant at a time. Those of different tenants overlap. */
async function run(tenant: string, name: TaskName, input: unknown): Promise<Answer<unknown>> {
  // One reader at a time, or an event would be applied twice.
  reading = reading.then(catchUp, catchUp);
  await reading;
  const bench = benchOf(tenant);
  const report = (progress: Progress): Promise<void> => host.report(tenant, progress);
  return answerOf(bench.use<unknown>(() => tasks[name](bench, input as never, report)));
}

async function catchUp(): Promise<void> {
  for (let atEnd = false; !atEnd; ) {
    const page = await host.readLog(position, CATEGORIES);
    for (const event of page.events) benchOf(event.metadata.tenant).apply(event as BenchEvent);
    ({ position, atEnd } = page);
  }
}

function benchOf(tenant: string): Bench {
  const vectors = isEncoderOn ? fetchVectors.bind(undefined, tenant) : undefined;
  const bench =
    benches.get(tenant) ??
    new Bench(tenant, blobs, (ids) => host.readMessages(tenant, ids), vectors);
  benches.set(tenant, bench);
  return bench;
}
