import type { JetStreamManager, StoredMsg } from "@nats-io/jetstream";
import type { EventSource, OutgoingEvent, PublisherContext } from "./events.ts";

const afterHeader = "Skillplane-After";
const epochHeader = "Skillplane-Fill";
const largestBatch = 64;

/** How much of the log a JetStream stream has. It is stored in each message's headers. */
export interface Checkpoint {
  position: string;
  /** The stream sequence of the log's first event. It changes when a purged stream is refilled. */
  epoch: number;
}

/** JetStream still rejects an id as a duplicate after a purge, so each refill needs new ids. */
export function messageId({ cloudEvent }: OutgoingEvent, epoch: number): string {
  return epoch === 1 ? cloudEvent.id : `${cloudEvent.id}:${epoch}`;
}

/** The headers from which any relay can resume after this event. */
export function checkpointHeaders(
  event: OutgoingEvent,
  previous: Checkpoint,
): Record<string, string> {
  return {
    "Nats-Msg-Id": messageId(event, previous.epoch),
    [afterHeader]: previous.position,
    [epochHeader]: String(previous.epoch),
  };
}

/**
 * Finds the newest message in a range of sequences that is an event of this log. It skips stray
 * publishes, another store's events, and events that the log has lost.
 */
export async function findCheckpoint(
  { streams }: JetStreamManager,
  { first, last }: { first: number; last: number },
  { stream, source, signal }: PublisherContext,
): Promise<Checkpoint | undefined> {
  let newest = last;
  for (let width = 1; newest >= first; width = Math.min(width * 4, largestBatch)) {
    const length = Math.min(width, newest - first + 1);
    const messages = await Promise.all(
      Array.from({ length }, (_, back) => streams.getMessage(stream.name, { seq: newest - back })),
    );
    for (const message of messages) {
      signal.throwIfAborted();
      const checkpoint = message && (await readCheckpoint(message, source));
      if (checkpoint) return checkpoint;
    }
    newest -= length;
  }
  return undefined;
}

async function readCheckpoint(
  message: StoredMsg,
  source: EventSource,
): Promise<Checkpoint | undefined> {
  const headers = readHeaders(message);
  const epoch = Number(headers?.get(epochHeader));
  if (!headers || !epoch) return undefined;
  const event = await eventAfter(headers.get(afterHeader), source);
  if (!event || messageId(event, epoch) !== headers.get("Nats-Msg-Id")) return undefined;
  return { position: event.position, epoch };
}

/** The server accepts some headers that nats.js throws on when it reads them. */
function readHeaders(message: StoredMsg): StoredMsg["header"] | undefined {
  try {
    return message.header;
  } catch {
    return undefined;
  }
}

async function eventAfter(after: string, source: EventSource): Promise<OutgoingEvent | undefined> {
  let page = await source.read(after, 1);
  while (page?.events.length === 0 && !page.atEnd) page = await source.read(page.position, 1);
  return page?.events[0];
}
