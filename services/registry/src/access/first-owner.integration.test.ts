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
import { acceptAdminToken } from "./first-owner.ts";
import { recordToken } from "./tokens.ts";

let platform: Platform;

beforeAll(async () => {
  const config = readConfig({ SKILLPLANE_LOG_LEVEL: "silent" });
  const logger = createLogger(config);
  const lifecycle = new Lifecycle(logger);
  const dataDir = await mkdtemp(join(tmpdir(), "skillplane-owner-"));
  await createDataDir(join(dataDir, "database"));
  platform = await openPlatform({ config, logger, lifecycle, dataDir });
  return async () => {
    await lifecycle.stop();
    await rm(dataDir, { recursive: true });
  };
});

test("a start with the old admin token does not undo a rotation", async () => {
  await acceptAdminToken(platform, "old");
  await acceptAdminToken(platform, "new");

  expect(await acceptAdminToken(platform, "old")).toBe(false);
  expect(platform.tokens.check("old")).toMatchObject({ code: "unauthenticated" });
  expect(platform.tokens.check("new")).toMatchObject({ scope: "owner" });
});

test.for([
  { id: "lesser", scope: "admin" },
  { id: "expiring", scope: "owner", expiresAt: "2999-01-01T00:00:00.000Z" },
])("the $id token is refused as the admin token, and nothing changes", async (grant) => {
  const { events, tokens } = platform;
  await acceptAdminToken(platform, "new");
  const named = { ...grant, name: grant.id, tenant: "default" };
  await recordToken(events, systemActor("default"), named, grant.id);
  await tokens.follower.catchUp();

  await expect(acceptAdminToken(platform, grant.id)).rejects.toThrow("Set it to a new secret");
  expect(tokens.check(grant.id)).toEqual(named);
  expect(tokens.check("new")).toMatchObject({ scope: "owner" });
});
