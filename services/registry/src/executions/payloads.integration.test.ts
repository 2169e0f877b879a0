import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { migrate, openStore, sql } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import type { Platform } from "@skillplane/service-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { Payloads } from "./payloads.ts";
import { executionsMigration } from "./tables.ts";

test("a payload is its tenant's alone, unreadable once it expires, and then deleted", async () => {
  const dataDir = await createDataDir();
  const store = await openStore({ dataDir }, console);
  onTestFinished(() => store.close().then(() => rm(dataDir, { recursive: true })));
  await migrate(store.db, "registry", [executionsMigration]);
  const lifecycle = { every: vi.fn() };
  const config = { SKILLPLANE_PAYLOAD_DAYS: 2 };
  const payloads = new Payloads({ store, config, lifecycle } as unknown as Platform);
  const [old, recent, erased] = ["old", "recent", "erased"].map((executionId) => ({
    tenant: "acme",
    executionId,
  }));
  const id = randomUUID();
  await Promise.all(
    [old, recent, erased].map((owner) => payloads.put(owner, id, { inputs: "hello" })),
  );
  await sql`update registry.payloads set stored_at = now() - interval '49 hours' where execution_id = 'old'`.execute(
    store.db,
  );

  expect(await payloads.get(old, id)).toBeUndefined();
  expect(await payloads.get(recent, id)).toEqual({ inputs: "hello" });
  expect(await payloads.get({ ...recent, tenant: "other" }, id)).toBeUndefined();

  // This process's clock has no say.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 365 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  const [[, , sweep]] = lifecycle.every.mock.calls;
  await Promise.all([
    sweep(),
    payloads.erase(erased),
    payloads.erase({ ...recent, tenant: "other" }),
  ]);
  const { rows } = await sql`select execution_id from registry.payloads`.execute(store.db);
  expect(rows).toEqual([{ execution_id: "recent" }]);
});
