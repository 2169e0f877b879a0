import { execFile } from "node:child_process";
import { appendFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { requireProgram, startLocal } from "./local.ts";
import { asPostgres, postgresRecipe, query, type TestPostgres } from "./postgres.ts";
import type { Recipe } from "./recipe.ts";

const run = promisify(execFile);

/** A checkpoint must not remove what a standby has yet to fetch. */
const { local: recipe } = postgresRecipe(["-c", "wal_keep_size=128MB"]);

/**
 * A PostgreSQL server that can be a primary or a streaming standby. Each has a port of its own:
 * to move clients from one to another, put `startProxy` in front and `redirect` it.
 */
export interface ReplicatedPostgres extends TestPostgres {
  /** Starts a standby that streams from this server, and has all that was committed so far. */
  startStandby(): Promise<ReplicatedPostgres>;
  /** As a standby, it receives nothing more, so its promotion loses what is committed from now. */
  fallBehind(): Promise<void>;
  promote(): Promise<void>;
  /**
   * A planned change of roles, which loses nothing. This server shuts down, the standby is
   * promoted, and this one comes back on its port as a read-only standby of it.
   */
  switchOverTo(standby: ReplicatedPostgres): Promise<void>;
}

/** Always the installed programs, even where Docker answers: see `serversAreInstalled`. */
export function startPrimary(): Promise<ReplicatedPostgres> {
  return startReplicated(recipe);
}

async function startReplicated(recipe: Recipe["local"]): Promise<ReplicatedPostgres> {
  const server = await startLocal(recipe);
  const postgres = asPostgres(server);
  const { url } = postgres;

  async function until(condition: string): Promise<void> {
    while (!(await query(url, `select ${condition} as holds`))[0]?.holds) await sleep(20);
  }

  return {
    ...postgres,
    async startStandby(): Promise<ReplicatedPostgres> {
      const flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"];
      const standby = await startReplicated({
        ...recipe,
        initialise: { program: "pg_basebackup", args: (data) => ["-d", url, "-D", data, ...flags] },
      });
      const [{ lsn } = {}] = await query(url, "select pg_current_wal_flush_lsn() as lsn");
      await until(`exists (
        select from pg_stat_replication where state = 'streaming' and flush_lsn >= '${lsn}')`);
      return standby;
    },
    async fallBehind(): Promise<void> {
      await query(url, "alter system set primary_conninfo = ''");
      await query(url, "select pg_reload_conf()");
      await until("not exists (select from pg_stat_wal_receiver)");
    },
    async promote(): Promise<void> {
      await query(url, "select pg_promote()");
    },
    async switchOverTo(standby): Promise<void> {
      // A fast shutdown, which first sends the standby all that was written.
      await server.end("SIGINT");
      await standby.promote();
      const setting = `primary_conninfo = '${standby.url}'\n`;
      await appendFile(join(server.data, "postgresql.auto.conf"), setting);
      await writeFile(join(server.data, "standby.signal"), "");
      await server.restart();
    },
  };
}

export interface Dump {
  /** Replaces what the database at that URL holds, in one transaction. */
  restore(databaseUrl: string): Promise<void>;
  remove(): Promise<void>;
}

/** Takes a dump with `pg_dump`. */
export async function dumpDatabase(databaseUrl: string): Promise<Dump> {
  const folder = await mkdtemp(join(tmpdir(), "skillplane-dump-"));
  const file = join(folder, "dump");
  await run(requireProgram("pg_dump"), ["-Fc", "-Z0", "--no-sync", "-f", file, databaseUrl]);
  return {
    async restore(target): Promise<void> {
      const flags = ["--clean", "--if-exists", "--single-transaction"];
      await run(requireProgram("pg_restore"), [...flags, "-d", target, file]);
    },
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}
