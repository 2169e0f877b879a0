import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startLocal } from "./local.ts";
import type { TestServer } from "./servers.ts";

export const PGBOUNCER_PASSWORD = "pooled";

/**
 * PgBouncer in transaction mode, in front of the database at that URL. It is always the installed
 * program. Transactions take turns at its few server connections, and each leaves no state there.
 */
export async function startPgBouncer(databaseUrl: string): Promise<TestServer> {
  const { hostname, port: serverPort, username, pathname } = new URL(databaseUrl);
  const database = pathname.slice(1);

  function writeSettings(port: number, folder: string): string[] {
    const [settings, users] = [join(folder, "pgbouncer.ini"), join(folder, "users.txt")];
    const lines = [
      "[databases]",
      `${database} = host=${hostname} port=${serverPort}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${port}`,
      "unix_socket_dir =",
      "auth_type = md5",
      `auth_file = ${users}`,
      "pool_mode = transaction",
      "default_pool_size = 5",
      "server_round_robin = 1",
      "server_reset_query_always = 1",
      "server_login_retry = 1",
    ];
    mkdirSync(folder, { recursive: true });
    writeFileSync(users, `"${username}" "${PGBOUNCER_PASSWORD}"\n`);
    writeFileSync(settings, `${lines.join("\n")}\n`);
    return [settings];
  }

  const server = await startLocal({
    program: "pgbouncer",
    args: writeSettings,
    readyLine: /process up/,
    stopSignal: "SIGKILL",
    refusesRoot: true,
  });
  const user = `${username}:${PGBOUNCER_PASSWORD}`;
  const url = `postgres://${user}@${server.host}:${server.port}/${database}`;
  return { ...server, url };
}
