import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { IDLE_TRANSACTION_MS } from "../database/pool.ts";
import { openStore } from "../store.ts";
import { createDataDir } from "../testing/data-dir.ts";
import { newEvent, readAll, recordingLogger, times } from "../testing/fixtures.ts";
import { lockFolder } from "./folder-lock.ts";

function removedAfterTest(folder: string) {
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

const emptyFolder = async () => removedAfterTest(await mkdtemp(join(tmpdir(), "skillplane-")));
const preparedFolder = async () => removedAfterTest(await createDataDir());

async function open(dataDir: string) {
  const store = await openStore({ dataDir }, recordingLogger());
  onTestFinished(store.close);
  return store;
}

function startWriter(dataDir: string) {
  const script = fileURLToPath(new URL("../testing/writer-process.ts", import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", script, dataDir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const acknowledged: string[] = [];
  createInterface(child.stdout).on("line", (id) => acknowledged.push(id));
  async function kill() {
    child.kill("SIGKILL");
    await closed;
  }
  onTestFinished(kill);
  return { acknowledged, kill };
}

test("starts afresh after an unfinished first start, and keeps private data", async () => {
  const dataDir = await emptyFolder();
  await mkdir(join(dataDir, "postgres.tmp"));
  await writeFile(join(dataDir, "postgres.tmp/PG_VERSION"), "half written");

  const first = await open(dataDir);
  const stored = await first.log.append("thing/1", 0, [newEvent()]);
  await first.close();

  const second = await open(dataDir);
  expect(await second.log.readStream("thing/1")).toEqual(stored);
  expect((await readdir(dataDir)).sort()).toEqual(["lock", "postgres"]);
  expect((await stat(join(dataDir, "postgres"))).mode & 0o077).toBe(0);
});

test("refuses a second process, and loses nothing acknowledged to kill -9", async () => {
  const dataDir = await preparedFolder();
  const acknowledged = [];
  for (let round = 0; round < 2; round++) {
    const writer = startWriter(dataDir);
    await vi.waitFor(() => expect(writer.acknowledged.length).toBeGreaterThan(50), 30_000);
    await expect(open(dataDir)).rejects.toThrow(/Another Skillplane process .* --data/);
    await writer.kill();
    acknowledged.push(...writer.acknowledged);
  }

  const store = await open(dataDir);

  const events = await readAll(store.log);
  const ids = new Set(events.map((event) => event.id));
  expect(acknowledged.filter((id) => !ids.has(id))).toEqual([]);
  const digests = events.map((event) => event.data);
  const blobs = await store.blobs.getMany("acme", digests);
  expect(events).toHaveLength(2 * blobs.size);
  expect(new Set([...blobs.values()].map((blob) => blob.length))).toEqual(new Set([20_000]));
});

test("gives a folder to one of many at once, however long its path", async () => {
  const dataDir = join(await emptyFolder(), "long".repeat(50));

  const outcomes = await Promise.allSettled(times(5, () => lockFolder(dataDir)));

  const winners = outcomes.filter((outcome) => outcome.status === "fulfilled");
  expect(winners).toHaveLength(1);
  await winners[0].value();
  const release = await lockFolder(dataDir);
  await release();
});

test("names a damaged database, and frees its folder", async () => {
  const dataDir = await preparedFolder();
  await rm(join(dataDir, "postgres/global/pg_control"));

  await expect(open(dataDir)).rejects.toThrow(`Cannot open the database in ${dataDir}`);

  const release = await lockFolder(dataDir);
  await release();
});

test("checkpoints and vacuums by itself after much writing", async () => {
  const { pool } = await open(await preparedFolder());
  const { rows: before } = await pool.query("select pg_current_wal_insert_lsn() as lsn");

  await pool.query(`
    create table public.churn as select repeat('x', 1500) from generate_series(1, 50000);
    delete from public.churn`);

  await vi.waitFor(async () => {
    const { rows } = await pool.query(
      `select pg_relation_size('public.churn') as size, redo_lsn > $1 as checkpointed
       from pg_control_checkpoint()`,
      [before[0].lsn],
    );
    expect(rows).toEqual([{ size: "0", checkpointed: true }]);
  }, 30_000);
});

test("cuts off a transaction that waits for a query outside it", async () => {
  const { db, log } = await open(await preparedFolder());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  const deadlocked = db.transaction().execute(async () => {
    const outside = log.readStream("thing/1");
    vi.advanceTimersByTime(IDLE_TRANSACTION_MS);
    await outside;
  });

  await expect(deadlocked).rejects.toThrow();
  expect(await log.append("thing/1", 0, [newEvent()])).toHaveLength(1);
});
