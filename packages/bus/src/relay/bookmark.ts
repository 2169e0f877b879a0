import type { JetStreamManager, StoredMsg } from "@nats-io/jetstream";
import type { EventSource, OutgoingEvent, OutletContext } from "./events.ts";

const afterHeader = "Skillplane-After";
const fillHeader = "Skillplane-Fill";
const widestLook = 64;

/** How far a stream has the log. */
export interface Bookmark {
  position: string;
  /** The stream sequence at which the log's first event was put. A refill has a new one. */
  fill: number;
}

/** A purge leaves ids in the duplicate window, so a refill cannot use the same ones. */
export function messageId({ cloudEvent }: OutgoingEvent, fill: number): string {
  return fill === 1 ? cloudEvent.id : `${cloudEvent.id}:${fill}`;
}

/** What a later relay needs in order to resume from the event that follows `previous`. */
export function bookmarkHeaders(event: OutgoingEvent, previous: Bookmark): Record<string, string> {
  return {
    "Nats-Msg-Id": messageId(event, previous.fill),
    [afterHeader]: previous.position,
    [fillHeader]: String(previous.fill),
  };
}

/**
 * Finds the newest message in a range of sequences that is an event of this log. Anything else,
 * be it a stray publish, another store's event or one that the log has lost, is passed over.
 */
export async function findBookmark(
  { streams }: JetStreamManager,
  { first, last }: { first: number; last: number },
  { stream, source, signal }: OutletContext,
): Promise<Bookmark | undefined> {
  let newest = last;
  for (let width = 1; newest >= first; width = Math.min(width * 4, widestLook)) {
    const length = Math.min(width, newest - first + 1);
    const messages = await Promise.all(
      Array.from({ length }, (_, back) => streams.getMessage(stream.name, { seq: newest - back })),
    );
    for (const message of messages) {
      signal.throwIfAborted();
      const bookmark = message && (await readBookmark(message, source));
      if (bookmark) return bookmark;
    }
    newest -= length;
  }
  return undefined;
}

async function readBookmark(
  message: StoredMsg,
  source: EventSource,
): Promise<Bookmark | undefined> {
  const headers = readHeaders(message);
  const fill = Number(headers?.get(fillHeader));
  if (!headers || !fill) return undefined;
  const event = await eventAfter(headers.get(afterHeader), source);
  if (!event || messageId(event, fill) !== headers.get("Nats-Msg-Id")) return undefined;
  return { position: event.position, fill };
}

/** The server stores headers that nats.js throws on. */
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
