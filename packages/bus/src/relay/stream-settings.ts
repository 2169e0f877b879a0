import type { AccountLimits, JetStreamAccountStats, StreamConfig } from "@nats-io/jetstream";

/** The fewest replicas with which a stream survives the loss of a server. */
export const REPLICAS = 3;

const MOST_BYTES = 1024 ** 3;
/** There are two streams, and the account may have other uses. */
const SHARE_OF_ACCOUNT = 1 / 4;

export type Capacity = Pick<StreamConfig, "num_replicas" | "max_bytes">;

/**
 * The sizes of stream to try, best first. The server does not report its peers or its unreserved
 * storage, so the only way to learn what fits is to ask and be refused.
 */
export function capacitiesFor({ limits, tiers }: JetStreamAccountStats): Capacity[] {
  return [REPLICAS, 1].flatMap((replicas) => {
    const tier = tiers?.[`R${replicas}`];
    return sizesWithin(tier?.limits ?? limits, replicas).map((bytes) => ({
      num_replicas: replicas,
      max_bytes: bytes,
    }));
  });
}

/** In JetStream, -1 is no limit. */
function sizesWithin(limits: AccountLimits, replicas: number): number[] {
  if (!limits.max_bytes_required) return [-1];
  const bounds = [
    MOST_BYTES,
    limits.storage_max_stream_bytes,
    (limits.max_storage * SHARE_OF_ACCOUNT) / replicas,
  ];
  const most = Math.min(...bounds.filter((bound) => bound > 0));
  return [1, 4, 16, 64].map((divisor) => Math.ceil(most / divisor));
}
