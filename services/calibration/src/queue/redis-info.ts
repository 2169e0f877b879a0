import { Problem } from "@skillplane/contracts";
import { type Config, tlsFiles } from "@skillplane/service-kit";
import { Redis } from "ioredis";

const REDIS_WAIT_MS = 3000;

/** Failures that waiting does not mend. */
const REFUSAL = /^(WRONGPASS|NOAUTH|NOPERM|ERR AUTH)|certificate|SSL routines/;

/** INFO, since hosted Redis often turns CONFIG off. */
export async function readInfo(url: string, config: Config): Promise<string> {
  const redis = new Redis(url, {
    tls: tlsFiles(config, "REDIS"),
    connectTimeout: REDIS_WAIT_MS,
    commandTimeout: REDIS_WAIT_MS,
    retryStrategy: () => null,
  });
  // A command only learns that the connection closed. This event says why.
  let firstError: Error | undefined;
  redis.on("error", (error) => {
    firstError ??= error;
  });
  try {
    return await redis.info();
  } catch (error) {
    const cause = firstError ?? (error as Error);
    if (REFUSAL.test(cause.message)) {
      const detail = `Cannot connect to Redis (${cause.message}). Check REDIS_URL and its files.`;
      throw new Problem("invalid_input", detail);
    }
    // The cause names hosts, so it is for the log alone.
    throw Object.assign(new Problem("unavailable", "Redis is not reachable."), { cause });
  } finally {
    redis.disconnect();
  }
}
