import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDataDir } from "@skillplane/event-store/testing";
import { register } from "prom-client";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { systemActor } from "./access/caller.ts";
import { openPlatform, type Platform } from "./platform.ts";
import { readConfig } from "./runtime/config.ts";
import { Lifecycle } from "./runtime/lifecycle.ts";
import { createLogger } from "./runtime/logger.ts";

const heard = vi.hoisted((): string[] => []);

// A relay starts with its platform, so only the maker of the bus can listen early enough.
vi.mock("@skillplane/bus", async (original) => {
  const real = await original<typeof import("@skillplane/bus")>();
  function createLocalBus() {
    const bus = real.createLocalBus();
    void bus.subscribe("skillplane.*.events.>", (_, { body }) => {
      heard.push(JSON.parse(Buffer.from(body).toString()).subject);
    });
    return bus;
  }
  return { ...real, createLocalBus };
});

const config = readConfig({ SKILLPLANE_LOG_LEVEL: "silent" });
const logger = createLogger(config);
const dataDir = await mkdtemp(join(tmpdir(), "skillplane-platform-"));
const open = () => openPlatform({ config, logger, lifecycle: new Lifecycle(logger), dataDir });

const archive = ({ events }: Platform, name: string) =>
  events.run({
    stream: `skill/acme/${name}`,
    actor: systemActor("acme"),
    decide: () => [{ type: "SkillArchived", data: { name } }],
  });

let platform: Platform;

beforeAll(async () => {
  await createDataDir(join(dataDir, "database"));
  platform = await open();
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

test("the in-process bus gets new events, and none from before the start", async () => {
  await archive(platform, "old");
  await platform.lifecycle.stop();
  heard.length = 0;

  platform = await open();
  await archive(platform, "new");

  await expect.poll(() => heard).toEqual(["skill/acme/new"]);
});
