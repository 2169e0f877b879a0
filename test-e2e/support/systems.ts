import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDataDir } from "@skillplane/event-store/testing";
import { startNats, startPostgres, startRedis } from "@skillplane/test-servers";
import { type Env, type Server, startServer } from "./processes.ts";

export const SERVICES = ["registry", "packaging", "selection", "calibration", "gateway"];

/** What a test needs to reach a running system. */
export interface Address {
  url: string;
  ownerToken: string;
  natsUrl?: string;
}

export async function newHome(settings: Env) {
  const home = await mkdtemp(join(tmpdir(), "skillplane-home-"));
  const ownerToken = `owner-${randomUUID()}`;
  const env = { SKILLPLANE_HOME: home, SKILLPLANE_ADMIN_TOKEN: ownerToken, ...settings };
  return { home, ownerToken, env };
}

/** Every service in one process, with no other server. */
export async function startEmbedded(settings: Env = {}, port?: number) {
  const { home, ownerToken, env } = await newHome(settings);
  const data = join(home, "data");
  await createDataDir(join(data, "database"));
  let server = await startServer(["--data", data], env, port);
  return {
    address: { url: server.url, ownerToken } satisfies Address,
    env,
    data,
    server: () => server,
    /** Starts it again on the same port and data, after a stop or a kill. */
    async restart(args: string[] = []) {
      server = await startServer(["--data", data, ...args], env, server.port);
    },
    async stop() {
      await server.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}

/** Each service in a process of its own, on real NATS, PostgreSQL and Redis. */
export async function startRealStack(settings: Env = {}) {
  const [nats, postgres, redis] = await Promise.all([startNats(), startPostgres(), startRedis()]);
  const { home, ownerToken, env } = await newHome({
    NATS_URL: nats.url,
    DATABASE_URL: await postgres.createDatabase(),
    REDIS_URL: redis.url,
    ...settings,
  });
  const started: Server[] = [];
  const services: Record<string, Server> = {};

  /** Starts one more process, such as a replica. */
  async function startProcess(only: string, port?: number) {
    const server = await startServer(["--only", only], env, port);
    started.push(server);
    return server;
  }

  /** Starts a service, or starts it again on its port after a stop or a kill. */
  async function startService(name: string) {
    services[name] = await startProcess(name, services[name]?.port);
  }

  async function stop() {
    await Promise.all(started.map((server) => server.stop()));
    await Promise.all([nats.stop(), postgres.stop(), redis.stop()]);
    await rm(home, { recursive: true, force: true });
  }

  try {
    await Promise.all(SERVICES.map(startService));
  } catch (error) {
    await stop();
    throw error;
  }
  const address = { url: services.gateway.url, ownerToken, natsUrl: nats.url } satisfies Address;
  return { address, env, nats, postgres, redis, services, startProcess, startService, stop };
}
