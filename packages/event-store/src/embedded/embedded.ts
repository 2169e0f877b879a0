import { resolve } from "node:path";
import { type Connections, openPool } from "../database/pool.ts";
import type { StoreLogger } from "../logger.ts";
import { startEngine } from "./engine.ts";
import { lockFolder } from "./folder-lock.ts";
import { startMaintenance } from "./maintenance.ts";
import { SharedSession } from "./shared-session.ts";

/** Runs PGlite in `dataDir` behind an ordinary `pg` pool, with no port. */
export async function openEmbedded(dataDir: string, logger: StoreLogger): Promise<Connections> {
  const unlock = await lockFolder(resolve(dataDir));
  const engine = await startEngine(resolve(dataDir, "postgres")).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });

  const session = new SharedSession(engine);
  const connections = openPool(
    {
      stream: () => session.openSocket(),
      // Spelled out, so that PG* variables meant for another database have no say.
      user: "postgres",
      database: "postgres",
      ssl: false,
      max: 20,
      idleTimeoutMillis: 0,
    },
    logger,
  );
  const stopMaintenance = startMaintenance(connections.pool, logger);

  return {
    pool: connections.pool,
    async close(): Promise<void> {
      await stopMaintenance();
      await connections.close();
      await session.close();
      await unlock();
    },
  };
}
