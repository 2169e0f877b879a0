import { Problem } from "@skillplane/contracts";
import { Redis, type RedisOptions } from "ioredis";

const REDIS_WAIT_MS = 3000;

/** INFO, since hosted Redis often turns CONFIG off. */
export async function readInfo(url: string, tls: RedisOptions["tls"]): Promise<string> {
  const redis = new Redis(url, {
    tls,
    connectTimeout: REDIS_WAIT_MS,
    commandTimeout: REDIS_WAIT_MS,
    retryStrategy: () => null,
  });
  // A command only learns that the connection closed. This event says why.
  let cause: Error | undefined;
  redis.on("error", (error) => {
    cause = error;
  });
  try {
    return await redis.info();
  } catch (error) {
    throw new Problem(
      "unavailable",
      `Redis does not answer: ${(cause ?? (error as Error)).message}`,
    );
  } finally {
    redis.disconnect();
  }
}
