import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDataDir } from "@skillplane/event-store/testing";
import {
  createLogger,
  Lifecycle,
  openPlatform,
  type Platform,
  readConfig,
  systemActor,
} from "@skillplane/service-kit";
import { beforeAll, expect, test } from "vitest";
import { putDocument } from "./documents.ts";
import { startStream } from "./streams.ts";

let platform: Platform;

beforeAll(async () => {
  const config = readConfig({ SKILLPLANE_LOG_LEVEL: "silent" });
  const logger = createLogger(config);
  const dataDir = await mkdtemp(join(tmpdir(), "skillplane-streams-"));
  await createDataDir(join(dataDir, "database"));
  platform = await openPlatform({ config, logger, lifecycle: new Lifecycle(logger), dataDir });
  return () => platform.lifecycle.stop().then(() => rm(dataDir, { recursive: true }));
});

test.for([
  ["SkillTested", "results"],
  ["ImpactChecked", "details"],
  ["CalibrationProposed", "result"],
  ["CalibrationCompleted", "result"],
])("%s is not appended while the database lacks its document", async ([type, field]) => {
  const digest = await putDocument(platform, "acme", { type });
  const append = () =>
    startStream(platform, "note", systemActor("acme"), (id) => ({
      type,
      data: { id, [field]: digest },
    }));

  await platform.store.pool.query("truncate store.blobs, store.blob_chunks");
  await expect(append()).rejects.toMatchObject({ code: "unavailable" });

  await putDocument(platform, "acme", { type });
  expect(await append()).toMatchObject({ type });
});
