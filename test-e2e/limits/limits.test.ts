import { existsSync, readFileSync } from "node:fs";
import { limits } from "@skillplane/contracts";
import { startPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { beforeAll, expect, test } from "vitest";
import { allocatorSettings } from "../deployment/testing/compose-file.ts";
import { asks, namesOf, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { calibrationTrials } from "./calibration.ts";
import { catalogueTrials, MAX_SKILLS, MAX_STORAGE_MIB } from "./catalogue.ts";
import { contractTrials } from "./contracts.ts";
import { executionTrials } from "./executions.ts";
import { overloadTrials } from "./overload.ts";
import { packageTrials } from "./packages.ts";
import { previewTrials } from "./previews.ts";

const trials = {
  ...packageTrials,
  ...catalogueTrials,
  ...previewTrials,
  ...contractTrials,
  ...executionTrials,
  ...calibrationTrials,
  ...overloadTrials,
};

const HEAP_MIB = 256;
/** Buffers lie outside the heap, so its cap alone would not notice an inflated bomb. */
const RESIDENT_MIB = 560;

let system: Awaited<ReturnType<typeof startEmbedded>>;
let database: pg.Client;

beforeAll(async () => {
  const postgres = await startPostgres();
  system = await startEmbedded({
    ...allocatorSettings(),
    DATABASE_URL: postgres.url,
    NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}`,
    SKILLPLANE_MAX_SKILLS: String(MAX_SKILLS),
    SKILLPLANE_MAX_STORAGE_MIB: String(MAX_STORAGE_MIB),
  });
  database = new pg.Client(postgres.url);
  await database.connect();
  return async () => {
    await Promise.all([database.end(), system.stop()]);
    await postgres.stop();
  };
});

test("every limit has its trial", () => {
  expect(Object.keys(limits).filter((limit) => !(limit in trials))).toEqual([]);
});

test.for(Object.entries(trials))("%s holds, and the server serves on", async ([, trial]) => {
  const tenant = await createTenant(system.address);
  await tenant.client.createSkill(tea);

  await trial(tenant, database, () => createTenant(system.address));

  expect(namesOf(await tenant.client.select({ message: asks.tea }))).not.toEqual([]);
});

test(`the server never held more than ${RESIDENT_MIB} MiB`, ({ skip }) => {
  const status = `/proc/${system.server().child.pid}/status`;
  skip(!existsSync(status), "only Linux tells a process's peak memory");

  const peakKiB = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]);
  expect(peakKiB / 1024).toBeLessThan(RESIDENT_MIB);
});
