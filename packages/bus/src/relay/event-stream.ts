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
import { matches } from "../subject.ts";
import type { PublisherContext } from "./events.ts";
import { capacitiesFor, REPLICAS } from "./stream-settings.ts";

const claimMs = 100;
const growAgainMs = 10_000;

const description = "Skillplane's events as CloudEvents, refilled from the log if lost";
/** Marks a stream that has one replica for lack of servers, and not by an operator's choice. */
const wantsReplicas = `${description}. It gets ${REPLICAS} replicas once the cluster has room`;

const notClustered = 10074;
/** The codes of a server that lacks the peers, the room or the tier for what was asked. */
const noCapacity = new Set([10002, 10005, 10023, 10047, 10120, notClustered]);

const lastTriedToGrow = new WeakMap<PublisherContext, number>();

/** Creates the stream if it is missing. An existing one gains subjects, but keeps its settings. */
export async function ensureStream(
  manager: JetStreamManager,
  connection: NatsConnection,
  context: PublisherContext,
): Promise<StreamInfo> {
  const { name, subjects } = context.stream;
  let stream = await findStream(manager, name);
  while (!stream) {
    const mayCreate = await claimCreation(connection, name);
    stream = await findStream(manager, name);
    if (!stream && mayCreate) stream = await createStream(manager, context);
  }
  if (stream.config.description === wantsReplicas) await addReplicas(manager, stream, context);

  // An upgrade may add subjects. None is removed, since an older release may still be running.
  const present = stream.config.subjects;
  const missing = subjects.filter(
    (subject) => !present.some((pattern) => matches(pattern.split("."), subject.split("."))),
  );
  if (missing.length === 0) return stream;
  return manager.streams.update(name, { subjects: [...present, ...missing] });
}

async function createStream(
  manager: JetStreamManager,
  { stream: { name, subjects, maxMessages = -1 } }: PublisherContext,
): Promise<StreamInfo> {
  let refusal: JetStreamApiError | undefined;
  let isCluster = true;
  for (const capacity of capacitiesFor(await manager.getAccountInfo())) {
    try {
      return await manager.streams.add({
        name,
        description: isCluster && capacity.num_replicas < REPLICAS ? wantsReplicas : description,
        subjects: [...subjects],
        storage: StorageType.File,
        max_msgs: maxMessages,
        ...capacity,
      });
    } catch (error) {
      if (!(error instanceof JetStreamApiError && noCapacity.has(error.code))) throw error;
      refusal = error;
      if (error.code === notClustered) isCluster = false;
    }
  }
  throw refusal;
}

/** Adds replicas to a stream that was created before all of the cluster's servers were up. */
async function addReplicas(
  { streams }: JetStreamManager,
  { config }: StreamInfo,
  context: PublisherContext,
): Promise<void> {
  if (Date.now() - (lastTriedToGrow.get(context) ?? 0) < growAgainMs) return;
  lastTriedToGrow.set(context, Date.now());
  const replicas = config.num_replicas === 1 ? REPLICAS : config.num_replicas;
  try {
    await streams.update(config.name, { description, num_replicas: replicas });
  } catch (error) {
    if (!(error instanceof JetStreamApiError)) throw error;
  }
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
 * Elects one relay to create the stream, since on NATS 2.9 concurrent creation can leave it
 * unreadable or filled twice. A relay announces itself, waits, and wins if it heard no other.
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
