import { batched } from "../batching/batched.ts";
import { checkStreamName } from "../log/encode.ts";
import {
  type LogPage,
  type MovedEvent,
  type NewEvent,
  PAGE_BYTES,
  type Position,
  type ReadOptions,
  START,
  type StoredEvent,
  type WholeLog,
} from "../log/event-log.ts";
import { Listeners } from "../log/listeners.ts";
import { writeConflict } from "../log/refusals.ts";
import type { StoreLogger } from "../logger.ts";
import { Connection } from "./connection.ts";
import { commitOf, positionOf, toEventData, toStoredEvent } from "./records.ts";
import { filteredRequest, lastRecordRequest, streamRequest } from "./requests.ts";

/** Connects to EventStoreDB, and gives a way to open the logs in it by name. */
export function connectToEventStore(url: string, logger: StoreLogger): (name: string) => WholeLog {
  const connection = new Connection(url);
  return (name) => new EventStoreLog(connection, name, logger);
}

/**
 * The stream `skill/acme/pdf` of the log `log` is `skillplane_log-skill/acme/pdf`. EventStoreDB
 * ends a category at the first dash, so each log is one of its categories.
 */
class EventStoreLog implements WholeLog {
  readonly #connection: Connection;
  readonly #prefix: string;
  readonly #listeners: Listeners;
  readonly #sharedHead = batched(async (callers: undefined[]) => {
    const head = await this.#readHead();
    return callers.map(() => head);
  });

  constructor(connection: Connection, name: string, logger: StoreLogger) {
    this.#connection = connection;
    this.#prefix = `skillplane_${name}-`;
    this.#listeners = new Listeners(logger);
  }

  async append(
    stream: string,
    expectedVersion: number,
    events: NewEvent[],
  ): Promise<StoredEvent[]> {
    if (events.length === 0) {
      const { length } = await this.readStream(stream);
      if (length !== expectedVersion) throw writeConflict(stream, length, expectedVersion);
      return [];
    }
    await this.#write(stream, expectedVersion, events);
    this.#listeners.announce();
    // The reply to an append has only the last event's position.
    return this.#readStream(stream, expectedVersion, events.length);
  }

  async load(events: readonly MovedEvent[]): Promise<void> {
    // One at a time: each is below the server's limit, and the next must not overtake it.
    for (const event of events) await this.#write(event.stream, event.version - 1, [event]);
  }

  readStream(stream: string, afterVersion = 0): Promise<StoredEvent[]> {
    return this.#readStream(stream, afterVersion, Number.MAX_SAFE_INTEGER);
  }

  async read({ after, categories, limit }: ReadOptions): Promise<LogPage> {
    const from = commitOf(after);
    // First, since a filtered read does not say how far it looked: at least this far.
    const head = await this.head();
    if (head <= after) return { events: [], position: after, atEnd: true };

    const prefixes = categories?.map((category) => `${this.#prefix}${category}/`) ?? [this.#prefix];
    // To the server, no prefix at all would mean no filter.
    if (prefixes.length === 0) return { events: [], position: head, atEnd: true };

    const events: StoredEvent[] = [];
    let bytes = 0;
    let atEnd = true;
    // Two more: the event at `after` itself, and one that tells whether this page is the last.
    await this.#connection.read(filteredRequest(from, prefixes, limit + 2), (record) => {
      if (positionOf(record) <= after) return true;
      atEnd = events.length < limit && bytes < PAGE_BYTES;
      if (!atEnd) return false;
      events.push(toStoredEvent(record, this.#prefix));
      bytes += record.getData_asU8().length;
      return true;
    });

    const last = events.at(-1)?.position ?? after;
    return { events, position: atEnd && head > last ? head : last, atEnd };
  }

  head(): Promise<Position> {
    return this.#sharedHead(undefined);
  }

  onAppend(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  async #write(stream: string, expectedVersion: number, events: NewEvent[]): Promise<void> {
    checkStreamName(stream);
    const records = events.map(toEventData);
    if (await this.#connection.append(this.#prefix + stream, expectedVersion, records)) return;
    throw writeConflict(stream, (await this.readStream(stream)).length, expectedVersion);
  }

  async #readStream(stream: string, afterVersion: number, count: number): Promise<StoredEvent[]> {
    checkStreamName(stream);
    const events: StoredEvent[] = [];
    const request = streamRequest(this.#prefix + stream, afterVersion, count);
    await this.#connection.read(request, (record) => {
      events.push(toStoredEvent(record, this.#prefix));
      return true;
    });
    return events;
  }

  async #readHead(): Promise<Position> {
    let head = START;
    await this.#connection.read(lastRecordRequest(), (record) => {
      head = positionOf(record);
      return true;
    });
    return head;
  }
}
