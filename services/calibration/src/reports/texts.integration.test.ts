import { rm } from "node:fs/promises";
import { migrate, openStore, type Store } from "@skillplane/event-store";
import { createDataDir } from "@skillplane/event-store/testing";
import { beforeAll, expect, test } from "vitest";
import { migrations } from "../migrations.ts";
import { ReportTexts } from "./texts.ts";

let store: Store;
beforeAll(async () => {
  const dataDir = await createDataDir();
  store = await openStore({ dataDir }, console);
  await migrate(store.db, "calibration", migrations);
  return () => store.close().then(() => rm(dataDir, { recursive: true }));
});

async function given(tenant: string, ...ids: string[]) {
  const texts = new ReportTexts(store.db, tenant);
  await texts.keepMessages(ids.map((id) => ({ id, message: `said ${id}` })));
  return texts;
}

const left = async (texts: ReportTexts, ids: string[]) =>
  [...(await texts.read(ids)).keys()].sort();

test("a job that ends after an erasure keeps no quote", async () => {
  const [texts, neighbours] = [await given("late", "a", "b"), await given("next-door", "a")];

  await texts.erase("a");
  const quote = await texts.keepQuote(["a", "b"], "said a, said b");

  expect(await left(texts, ["a", "b", quote])).toEqual(["b"]);
  expect(await left(neighbours, ["a"])).toEqual(["a"]);
});

test("a sweep erases what has no scenario, unless its event may be on the way", async () => {
  const texts = await given("swept", "kept", "removed");
  const quote = await texts.keepQuote(["kept", "removed"], "both");
  await store.pool.query("update calibration.report_texts set stored_at = now() - interval '2h'");
  await given("swept", "new");

  await texts.keepOnly(["kept"]);

  expect(await left(texts, ["kept", "removed", "new", quote])).toEqual(["kept", "new"]);
});
