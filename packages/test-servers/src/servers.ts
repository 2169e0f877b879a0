import type { FakeEventStore } from "./fake-eventstore/server.ts";
import { startLocal } from "./local.ts";
import { dockerAnswers, findProgram } from "./machine.js";
import { asPostgres, postgresRecipe, type TestPostgres } from "./postgres.ts";
import type { Recipe, RunningServer } from "./recipe.ts";

export interface TestServer extends RunningServer {
  url: string;
}

interface ServerOptions {
  /** They go to the server, as in `["--user", "a", "--pass", "b"]`. */
  flags?: string[];
  /** Runs the installed program even where Docker answers, as flags that name files need. */
  local?: { env?: Record<string, string> };
}

export function serversAreInstalled(): boolean {
  return ["postgres", "pgbouncer", "nats-server", "redis-server"].every(findProgram);
}

async function start({ local }: ServerOptions, recipe: Recipe): Promise<RunningServer> {
  if (local || !dockerAnswers()) return startLocal(recipe.local, local?.env);
  const { startContainer } = await import("./container.ts");
  return startContainer(recipe.container);
}

export async function startPostgres(options: ServerOptions = {}): Promise<TestPostgres> {
  return asPostgres(await start(options, postgresRecipe(options.flags)));
}

/** JetStream is on. */
export async function startNats(options: ServerOptions = {}): Promise<TestServer> {
  const { flags = [] } = options;
  const readyLine = /Server is ready/;
  const server = await start(options, {
    container: {
      image: "nats:2.10-alpine",
      port: 4222,
      command: ["-js", "-sd", "/data", ...flags],
      readyLine,
    },
    local: {
      program: "nats-server",
      args: (port, data) => ["-js", "-sd", data, "-a", "127.0.0.1", "-p", `${port}`, ...flags],
      readyLine,
      stopSignal: "SIGKILL",
    },
  });
  return { ...server, url: `nats://${server.host}:${server.port}` };
}

export async function startRedis(options: ServerOptions = {}): Promise<TestServer> {
  const readyLine = /Ready to accept connections/;
  const settings = ["--appendonly", "yes", "--save", "", ...(options.flags ?? [])];
  const server = await start(options, {
    container: {
      image: "redis:7-alpine",
      port: 6379,
      command: ["redis-server", ...settings],
      readyLine,
    },
    local: {
      program: "redis-server",
      args: (port, data) => [
        "--dir",
        data,
        "--bind",
        "127.0.0.1",
        "--port",
        `${port}`,
        ...settings,
      ],
      readyLine,
      initialise: { program: "mkdir", args: (data) => [data] },
      stopSignal: "SIGKILL",
    },
  });
  return { ...server, url: `redis://${server.host}:${server.port}` };
}

/** EventStoreDB is in no package archive, so without Docker a fake of it answers. */
export async function startEventStore(): Promise<TestServer> {
  if (!dockerAnswers()) return startFakeEventStore();
  const { startContainer } = await import("./container.ts");
  const server = await startContainer({
    image: "eventstore/eventstore:24.10",
    port: 2113,
    command: ["--insecure"],
    readyLine: /IS LEADER/,
  });
  return { ...server, url: eventStoreUrl(server) };
}

export async function startFakeEventStore(): Promise<TestServer & FakeEventStore> {
  const server = await (await import("./fake-eventstore/server.ts")).startFake();
  return { ...server, url: eventStoreUrl(server) };
}

function eventStoreUrl({ host, port }: RunningServer): string {
  return `esdb://${host}:${port}?tls=false`;
}
