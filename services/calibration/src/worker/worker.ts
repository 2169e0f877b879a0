import { parentPort, workerData } from "node:worker_threads";
import { CATALOGUE_CATEGORIES } from "@skillplane/catalogue";
import type { ContentBlobs } from "@skillplane/catalogue-index";
import { SCENARIOS_CATEGORY } from "@skillplane/contracts";
import { batches, MissingBlobs, START } from "@skillplane/event-store";
import type { Vector } from "@skillplane/selector";
import { lowerThreadPriority } from "@skillplane/service-kit/priority";
import { createBirpc } from "birpc";
import type { JobProgress } from "../jobs/task.ts";
import {
  type MainThreadApi,
  orThrow,
  type Settled,
  settle,
  type WorkerSettings,
} from "./protocol.ts";
import { type TaskName, tasks } from "./tasks.ts";
import { WorkingCopy, type WorkingCopyEvent } from "./working-copy.ts";
import type { VectorKind } from "./working-vectors.ts";

const CATEGORIES = [...CATALOGUE_CATEGORIES, SCENARIOS_CATEGORY];
/** Few, since requests wait for the embedded database, and for the main thread, during a read. */
const BLOBS_PER_READ = 100;
const VECTORS_PER_READ = 500;

const { isEncoderOn }: WorkerSettings = workerData;

lowerThreadPriority();

const api = { run };
export type WorkerApi = typeof api;

const mainThread = createBirpc<MainThreadApi, WorkerApi>(api, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
  timeout: -1,
});

const blobs: ContentBlobs = {
  withBytes: async (tenant, entries) => {
    const digests = entries.map(({ digest }) => digest);
    const found = new Map<string, Uint8Array>();
    for (const batch of batches(digests, { maxItems: BLOBS_PER_READ })) {
      for (const [digest, bytes] of await mainThread.readBlobs(tenant, batch))
        found.set(digest, bytes);
    }
    const missing = digests.filter((digest) => !found.has(digest));
    if (missing.length > 0) throw new MissingBlobs(tenant, missing);
    return entries.map((entry) => ({
      ...entry,
      bytes: Buffer.from(found.get(entry.digest) as Uint8Array),
    }));
  },
};

async function fetchVectors(tenant: string, texts: string[], kind: VectorKind): Promise<Vector[]> {
  const vectors: Vector[] = [];
  for (const batch of batches(texts, { maxItems: VECTORS_PER_READ })) {
    vectors.push(...orThrow(await mainThread.readVectors(tenant, batch, kind)));
  }
  return vectors;
}

const copies = new Map<string, WorkingCopy>();
let position = START;
let reading: Promise<void> = Promise.resolve();

/** The main thread sends one task of a tenant at a time. Those of different tenants overlap. */
async function run(tenant: string, name: TaskName, input: unknown): Promise<Settled<unknown>> {
  // One reader at a time, or an event would be applied twice.
  reading = reading.then(catchUp, catchUp);
  await reading;
  const copy = copyOf(tenant);
  const report = (progress: JobProgress): Promise<void> => mainThread.report(tenant, progress);
  return settle(copy.use<unknown>(() => tasks[name](copy, input as never, report)));
}

async function catchUp(): Promise<void> {
  for (let atEnd = false; !atEnd; ) {
    const page = await mainThread.readLog(position, CATEGORIES);
    for (const event of page.events) copyOf(event.metadata.tenant).apply(event as WorkingCopyEvent);
    ({ position, atEnd } = page);
  }
}

function copyOf(tenant: string): WorkingCopy {
  const vectors = isEncoderOn ? fetchVectors.bind(undefined, tenant) : undefined;
  const copy =
    copies.get(tenant) ??
    new WorkingCopy(tenant, blobs, (ids) => mainThread.readMessages(tenant, ids), vectors);
  copies.set(tenant, copy);
  return copy;
}
