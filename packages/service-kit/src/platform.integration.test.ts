import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLocalBus } from "@skillplane/bus";
import { createDataDir } from "@skillplane/event-store/testing";
import { register } from "prom-client";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { systemActor } from "./access/caller.ts";
import { catalogueStream } from "./events/streams.ts";
import { openPlatform, type Platform } from "./platform.ts";
import { readConfig } from "./runtime/config.ts";
import { Lifecycle } from "./runtime/lifecycle.ts";
import { createLogger } from "./runtime/logger.ts";

const config = readConfig({ SKILLPLANE_LOG_LEVEL: "silent" });
const logger = createLogger(config);
const dataDir = await mkdtemp(join(tmpdir(), "skillplane-platform-"));

const archive = ({ events }: Platform, name: string) =>
  events.run({
    stream: `skill/acme/${name}`,
    actor: systemActor("acme"),
    decide: () => [{ type: "SkillArchived", data: { name } }],
  });

let platform: Platform;

beforeAll(async () => {
  await createDataDir(join(dataDir, "database"));
  platform = await openPlatform({ config, logger, lifecycle: new Lifecycle(logger), dataDir });
});

afterAll(async () => {
  await platform.lifecycle.stop();
  await rm(dataDir, { recursive: true });
});

test("a projection that cannot apply an event shows as lag, until it can", async () => {
  let isStuck = true;
  const follower = platform.events.follow({
    name: "stuck",
    categories: ["skill"],
    apply: () => {
      if (isStuck) throw new Error("stuck");
    },
  });
  async function lag() {
    await follower.catchUp().catch(() => {});
    return Number(/\{projection="stuck"\} (.*)/.exec(await register.metrics())?.[1]);
  }
  await archive(platform, "blocked");
  vi.setSystemTime(Date.now() + 600_000);
  onTestFinished(() => void vi.useRealTimers());

  expect(await lag()).toBeGreaterThanOrEqual(600);
  isStuck = false;
  await follower.catchUp();
  expect(await lag()).toBe(0);
});

test("a relay that starts at the log's end publishes only newer events", async () => {
  await archive(platform, "old");
  const bus = createLocalBus();
  const heard: string[] = [];
  await bus.subscribe("skillplane.*.events.>", (_, { body }) => {
    heard.push(JSON.parse(Buffer.from(body).toString()).subject);
  });

  platform.events.relay(bus, catalogueStream, await platform.events.end());
  await archive(platform, "new");

  await expect.poll(() => heard).toEqual(["skill/acme/new"]);
});
