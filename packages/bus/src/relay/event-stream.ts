import { setTimeout as sleep } from "node:timers/promises";
import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  RetentionPolicy,
  StorageType,
  type StreamInfo,
} from "@nats-io/jetstream";
import type { NatsConnection } from "@nats-io/nats-core";

export const eventStream = "SKILLPLANE_EVENTS";
const claimSubject = "skillplane._system.relay.claim";
const claimMs = 100;

/** Creates the stream if it is missing, and otherwise leaves an operator's settings alone. */
export async function ensureStream(
  manager: JetStreamManager,
  connection: NatsConnection,
): Promise<StreamInfo> {
  let stream = await findStream(manager);
  while (!stream) {
    const mayCreate = await claimCreation(connection);
    stream = await findStream(manager);
    if (stream || !mayCreate) continue;
    stream = await manager.streams.add({
      name: eventStream,
      description: "Skillplane's events as CloudEvents, refilled from the log if lost",
      subjects: ["skillplane.*.events.*"],
      storage: StorageType.File,
    });
  }
  return stream;
}

async function findStream({ streams }: JetStreamManager): Promise<StreamInfo | undefined> {
  try {
    return await streams.info(eventStream);
  } catch (error) {
    if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound) {
      return undefined;
    }
    throw error;
  }
}

/**
 * Server 2.9 can leave a stream unreadable when its creation overlaps another, or a deletion.
 * So a relay announces itself, waits, and goes ahead only if it heard nobody else.
 */
async function claimCreation(connection: NatsConnection): Promise<boolean> {
  const claims = connection.subscribe(claimSubject, { callback: () => {} });
  connection.publish(claimSubject);
  await sleep(claimMs);
  await claims.drain();
  if (claims.getReceived() <= 1) return true;
  await sleep(claimMs * (1 + 2 * Math.random()));
  return false;
}

/** Whether an operator has told the stream to let old messages go. */
export function dropsOldMessages({ config }: StreamInfo): boolean {
  const limits = [config.max_age, config.max_bytes, config.max_msgs, config.max_msgs_per_subject];
  return config.retention !== RetentionPolicy.Limits || limits.some((limit) => limit > 0);
}
