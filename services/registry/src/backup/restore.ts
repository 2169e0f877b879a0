import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { type BackupCounts, Problem } from "@skillplane/contracts";
import {
  type BackupTables,
  finishRestore,
  migrate,
  openStore,
  type Store,
  type StoreLogger,
  type StoreOptions,
} from "@skillplane/event-store";
import { loadPayloads } from "../executions/payload-rows.ts";
import { migrations } from "../migrations.ts";
import { countedAs, type Entry, logName, noCounts } from "./format.ts";
import { fromNewerRelease, readBackup } from "./read-backup.ts";

/**
 * Reads the whole file once before it touches the store. Every write may be repeated, so a
 * restore that was interrupted is finished by running it again.
 */
export async function restoreBackup(
  file: string,
  options: StoreOptions,
  services: readonly BackupTables[],
  logger: StoreLogger,
): Promise<BackupCounts> {
  if (!(await stat(file).catch(() => undefined))?.isFile()) {
    throw new Problem("invalid_input", `--restore needs a backup, and ${file} is not a file.`);
  }
  const counts = noCounts();
  for await (const entries of readBackup(file)) {
    for (const entry of entries) {
      counts[countedAs[entry.kind]]++;
      if (entry.kind === "row" && !services.some((service) => service.accepts(entry))) {
        throw fromNewerRelease(file, `holds rows of ${entry.table} in an unknown shape`);
      }
    }
  }

  const store = await openStore({ ...options, restoring: await digestOf(file) }, logger);
  try {
    await migrate(store.db, "registry", migrations);
    for (const service of services) await service.migrate(store.db);
    for await (const entries of readBackup(file)) await load(store, services, entries);
    await finishRestore(store.db);
  } finally {
    await store.close();
  }
  return counts;
}

async function load(
  store: Store,
  services: readonly BackupTables[],
  entries: Entry[],
): Promise<void> {
  const events = entries.filter((entry) => entry.kind === "event");
  for (const log of logName.options) await store[log].load(events.filter((one) => one.log === log));

  const blobs = entries.filter((entry) => entry.kind === "blob");
  await Promise.all(
    blobs.map(({ tenant, base64 }) => store.blobs.put(tenant, [Buffer.from(base64, "base64")])),
  );
  await loadPayloads(
    store.db,
    entries.filter((entry) => entry.kind === "payload"),
  );

  const rows = entries.filter((entry) => entry.kind === "row");
  for (const service of services) await service.load(store.db, rows);
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
