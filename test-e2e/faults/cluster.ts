import { rm } from "node:fs/promises";
import {
  type FaultyProxy,
  PGBOUNCER_PASSWORD,
  type ReplicatedPostgres,
  serversAreInstalled,
  startNats,
  startPostgres,
  startPrimary,
  startProxy,
  startRedis,
} from "@skillplane/test-servers";
import { type Env, type Server, startServer } from "../support/processes.ts";
import { newHome, SERVICES } from "../support/systems.ts";

type Links = Record<"nats" | "postgres" | "redis", FaultyProxy>;

/** One process of a service, with a network of its own to each server. */
export class Replica {
  server: Server;

  constructor(
    readonly name: string,
    readonly service: string,
    readonly links: Links,
    readonly env: Env,
  ) {}

  /** Starts it, or starts it again on its port. */
  async start() {
    const { nats, postgres, redis } = this.links;
    const env = {
      ...this.env,
      NATS_URL: nats.url,
      DATABASE_URL: postgres.url,
      REDIS_URL: redis.url,
    };
    this.server = await startServer(["--only", this.service], env, this.server?.port);
  }
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Two replicas of each service, on real NATS, PostgreSQL and Redis. */
export async function startCluster() {
  const [nats, firstPostgres, redis] = await Promise.all([
    startNats(),
    serversAreInstalled() ? startPrimary() : startPostgres(),
    startRedis(),
  ]);
  let postgres = firstPostgres as ReplicatedPostgres;
  /** Where every process looks for the database, whichever server or pooler that is. */
  const databaseAddress = await startProxy(postgres.url.replace("@", `:${PGBOUNCER_PASSWORD}@`));
  const { home, ownerToken, env } = await newHome({ SKILLPLANE_DRAIN_SECONDS: "1" });

  const replicas: Replica[] = [];
  for (const service of SERVICES) {
    for (const number of [1, 2]) {
      const links = {
        nats: await startProxy(nats.url),
        postgres: await startProxy(databaseAddress.url),
        redis: await startProxy(redis.url),
      };
      replicas.push(new Replica(`${service} ${number}`, service, links, env));
    }
  }

  async function stop() {
    await Promise.all(replicas.map(({ server }) => server?.kill()));
    for (const link of replicas.flatMap(({ links }) => Object.values(links))) link.stop();
    databaseAddress.stop();
    await Promise.all([nats.stop(), postgres.stop(), redis.stop()]);
    await rm(home, { recursive: true, force: true });
  }

  const starts = await Promise.allSettled(replicas.map((replica) => replica.start()));
  const failed = starts.find((start) => start.status === "rejected");
  if (failed) {
    await stop();
    throw failed.reason;
  }
  const replicasOf = (service: string) => replicas.filter((each) => each.service === service);
  const address = { url: replicasOf("gateway")[0].server.url, ownerToken };
  return {
    address,
    nats,
    redis,
    databaseAddress,
    replicas,
    replicasOf,
    stop,
    /** The primary. */
    get postgres() {
      return postgres;
    },
    /** New connections go to this server from now on. Whoever calls this stops the one before. */
    moveTo(primary: ReplicatedPostgres) {
      postgres = primary;
      databaseAddress.redirect(primary.url);
    },
  };
}
