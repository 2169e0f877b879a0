import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { createDataDir } from "../testing/data-dir.ts";
import { queryMessage } from "./wire.ts";

async function startSpiedWorker() {
  const dataDir = await createDataDir();
  const sharedNumber = () => new Int32Array(new SharedArrayBuffer(4));
  const spy = { calls: sharedNumber(), failing: sharedNumber() };
  const worker = new Worker(new URL("./pglite-worker.js", import.meta.url), {
    workerData: { folder: join(dataDir, "postgres"), ...spy },
    execArgv: ["--require", fileURLToPath(new URL("../testing/fsync-spy.cjs", import.meta.url))],
  });
  onTestFinished(async () => {
    await worker.terminate();
    await rm(dataDir, { recursive: true, force: true });
  });
  await once(worker, "message");

  async function run(statement: string) {
    worker.postMessage(queryMessage(statement));
    const [reply] = await once(worker, "message");
    return reply;
  }
  await run("create table public.rows (n int)");
  return { ...spy, dataDir, run };
}

test("flushes each commit to disk before it answers, and dies if it cannot", async () => {
  const { calls, failing, run } = await startSpiedWorker();
  for (let commit = 0; commit < 5; commit++) {
    const before = Atomics.load(calls, 0);
    await run("insert into public.rows values (1)");
    expect(Atomics.load(calls, 0)).toBeGreaterThan(before);
  }

  Atomics.store(failing, 0, 1);

  expect(await run("insert into public.rows values (1)")).toMatchObject({
    message: expect.stringContaining("the disk has failed"),
  });
});

test("dies with PostgreSQL's reason when it panics", async () => {
  const { dataDir, run } = await startSpiedWorker();
  await rm(join(dataDir, "postgres/global/pg_control"));

  expect(await run("checkpoint")).toMatchObject({
    message: expect.stringMatching(/PANIC.*pg_control/),
  });
});
