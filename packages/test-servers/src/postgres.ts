import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Recipe, RunningServer } from "./recipe.ts";

export interface TestPostgres extends RunningServer {
  url: string;
  /** Resolves to the URL of a new, empty database. */
  createDatabase(): Promise<string>;
}

export function postgresRecipe(flags: string[] = []): Recipe {
  const settings = ["-c", "max_connections=300", ...flags];
  return {
    container: {
      image: "postgres:15-alpine",
      port: 5432,
      command: ["postgres", ...settings],
      environment: { POSTGRES_HOST_AUTH_METHOD: "trust" },
      // The image first runs a temporary server; the real one is process 1.
      readyLine: /\[1\] LOG: +database system is ready to accept connections/,
    },
    local: {
      program: "postgres",
      args: (port, data) => ["-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", "", ...settings],
      readyLine: /database system is ready to accept (read-only )?connections/,
      initialise: {
        program: "initdb",
        args: (data) => [
          "--username=postgres",
          "--auth=trust",
          "--encoding=UTF8",
          "--no-sync",
          data,
        ],
      },
      stopSignal: "SIGQUIT",
      refusesRoot: true,
    },
  };
}

export function asPostgres(server: RunningServer): TestPostgres {
  const origin = `postgres://postgres@${server.host}:${server.port}`;
  const url = `${origin}/postgres`;

  async function createDatabase(): Promise<string> {
    // Not counted, since a standby has its primary's databases too.
    const name = `test_${randomUUID().slice(0, 8)}`;
    await query(url, `create database ${name}`);
    return `${origin}/${name}`;
  }

  return { ...server, url, createDatabase };
}

/** Runs SQL on a connection of its own, and gives the rows. */
export async function query<Row = Record<string, unknown>>(
  url: string,
  text: string,
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}
