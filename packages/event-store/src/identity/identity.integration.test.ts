import { startEventStore, startPostgres } from "@skillplane/test-servers";
import { beforeAll, expect, test, vi } from "vitest";
import { isUnavailable } from "../database/unavailable.ts";
import { openStore } from "../store.ts";
import { newEvent, recordingLogger, times } from "../testing/fixtures.ts";
import { finishRestore } from "./identity.ts";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let eventStore: Awaited<ReturnType<typeof startEventStore>>;
beforeAll(async () => {
  [postgres, eventStore] = await Promise.all([startPostgres(), startEventStore()]);
  return () => Promise.all([postgres.stop(), eventStore.stop()]);
});

const open = (databaseUrl: string, more = {}) =>
  openStore({ databaseUrl, ...more }, recordingLogger());
const visit = async (databaseUrl: string, more = {}) => (await open(databaseUrl, more)).close();

test("a database and its logs open only together", async () => {
  const [plain, linked, fresh] = await Promise.all(times(3, postgres.createDatabase));
  const withEventStore = { eventStoreUrl: eventStore.url };
  await visit(plain);
  await expect(visit(plain, withEventStore)).rejects.toThrow("keeps its own logs");

  await visit(linked, withEventStore);
  await expect(visit(linked)).rejects.toThrow("logs are in EventStoreDB");
  await expect(visit(fresh, withEventStore)).rejects.toThrow("logs of another database");
  await eventStore.restart({ wipe: true });
  await expect(visit(linked, withEventStore)).rejects.toThrow("does not hold this database's");

  // No refusal tied anything to anything.
  await visit(plain);
  await visit(fresh);
});

test("a restore needs a new store, which opens for nothing else until it ends", async () => {
  const database = await postgres.createDatabase();
  await visit(database, { restoring: "a" });

  await expect(visit(database)).rejects.toThrow("has not finished");
  await expect(visit(database, { restoring: "b" })).rejects.toThrow("has not finished");
  const resumed = await open(database, { restoring: "a" });
  await finishRestore(resumed.db).finally(resumed.close);

  await visit(database);
  await expect(visit(database, { restoring: "a" })).rejects.toThrow("needs an empty store");
});

test("EventStoreDB's refusals and outages become problems, and it is used again", async (context) => {
  await eventStore.restart({ wipe: true });
  const store = await open(await postgres.createDatabase(), { eventStoreUrl: eventStore.url });
  context.onTestFinished(store.close);
  const kept = await store.log.append("a/1", 0, [newEvent()]);

  const tooMuch = times(2, () => newEvent("x".repeat(600_000)));
  await expect(store.log.append("a/1", 1, tooMuch)).rejects.toMatchObject({
    code: "limit_exceeded",
    message: expect.stringContaining("1 MiB"),
  });

  await eventStore.kill();
  await expect(store.log.readStream("a/1")).rejects.toSatisfy(isUnavailable);
  await expect(store.log.append("a/1", 1, [newEvent()])).rejects.toSatisfy(isUnavailable);
  await eventStore.restart();
  await vi.waitFor(async () => expect(await store.log.readStream("a/1")).toEqual(kept), 30_000);
});

test("a malformed EVENTSTORE_URL is refused without its password", async () => {
  const eventStoreUrl = "esdb://admin:hunter2@127.0.0.1:port";

  const refusal = await visit(postgres.url, { eventStoreUrl }).catch((error) => error.message);

  expect(refusal).toContain("EVENTSTORE_URL: must look like");
  expect(refusal).not.toContain("hunter2");
});
