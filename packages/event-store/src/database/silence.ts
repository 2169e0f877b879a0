import type { Socket } from "node:net";
import pg from "pg";
import { batched } from "../batching/batched.ts";

/** A query that has heard nothing for this long is asked after. */
const SILENCE_MS = 3000;

/** What `pg` keeps on a client, and leaves out of its types. */
interface Session {
  connection: { stream: Socket };
  processID: number;
  readyForQuery: boolean;
}

/**
 * Fails the queries that will never be answered, because the server is frozen or their connection
 * was cut without a word. A fixed timeout would also fail a long migration, so a second connection
 * asks the server whether it is still at work.
 */
export function failSilentQueries(pool: pg.Pool, config: pg.ClientConfig): void {
  const isAtWork = batched(async (processes: number[]) => {
    const working = await workingProcesses(config).catch((): number[] => []);
    return processes.map((process) => working.includes(process));
  });

  pool.on("connect", (client) => {
    const session = client as unknown as Session;
    const socket = session.connection.stream;
    socket.setTimeout(SILENCE_MS).on("timeout", async () => {
      if (session.readyForQuery) return;
      const { bytesRead } = socket;
      // The answer may arrive while the question is on its way.
      if ((await isAtWork(session.processID)) || socket.bytesRead > bytesRead) {
        socket.setTimeout(SILENCE_MS);
      } else {
        socket.destroy(Object.assign(new Error("PostgreSQL went silent"), { code: "ETIMEDOUT" }));
      }
    });
    // A silent server never returns a goodbye, and the open socket would keep the process alive.
    socket.once("finish", () => socket.destroy());
  });
}

async function workingProcesses(config: pg.ClientConfig): Promise<number[]> {
  const client = new pg.Client({ ...config, query_timeout: config.connectionTimeoutMillis });
  // The same error fails the call that is waiting.
  client.on("error", () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ pid: number }>(`
      select pid from pg_stat_activity
      where state = 'active' and wait_event_type is distinct from 'Client'`);
    return rows.map(({ pid }) => pid);
  } finally {
    void client.end();
  }
}
