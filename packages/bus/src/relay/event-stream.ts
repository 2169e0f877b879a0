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
import type { EventStream } from "./events.ts";

const claimMs = 100;

/** Creates the stream if it is missing. Bar new subjects, it leaves an operator's settings alone. */
export async function ensureStream(
  manager: JetStreamManager,
  connection: NatsConnection,
  { name, subjects, maxMessages = -1 }: EventStream,
): Promise<StreamInfo> {
  let stream = await findStream(manager, name);
  while (!stream) {
    const mayCreate = await claimCreation(connection, name);
    stream = await findStream(manager, name);
    if (stream || !mayCreate) continue;
    stream = await manager.streams.add({
      name,
      description: "Skillplane's events as CloudEvents, refilled from the log if lost",
      subjects: [...subjects],
      storage: StorageType.File,
      max_msgs: maxMessages,
    });
  }

  // A release may bring new types of event. None is removed, since an older one may still run.
  const present = stream.config.subjects;
  const missing = subjects.filter((subject) => !present.includes(subject));
  if (missing.length === 0) return stream;
  return manager.streams.update(name, { subjects: [...present, ...missing] });
}

async function findStream(
  { streams }: JetStreamManager,
  name: string,
): Promise<StreamInfo | undefined> {
  try {
    return await streams.info(name);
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
async function claimCreation(connection: NatsConnection, name: string): Promise<boolean> {
  const claimSubject = `skillplane._system.relay.claim.${name}`;
  const claims = connection.subscribe(claimSubject, { callback: () => {} });
  connection.publish(claimSubject);
  await sleep(claimMs);
  await claims.drain();
  if (claims.getReceived() <= 1) return true;
  await sleep(claimMs * (1 + 2 * Math.random()));
  return false;
}

/** Whether the stream is set to let old messages go. */
export function dropsOldMessages({ config }: StreamInfo): boolean {
  const limits = [config.max_age, config.max_bytes, config.max_msgs, config.max_msgs_per_subject];
  return config.retention !== RetentionPolicy.Limits || limits.some((limit) => limit > 0);
}
