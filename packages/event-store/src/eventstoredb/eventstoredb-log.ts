import type { ReadReq } from "@eventstore/db-client/generated/streams_pb.js";
import { isProblem } from "@skillplane/contracts";
import { batched } from "../batching/batched.ts";
import { checkStreamName } from "../log/encode.ts";
import {
  type AppendPreconditions,
  type ExportedEvent,
  type LogPage,
  type NewEvent,
  PAGE_BYTES,
  type Position,
  type ReadOptions,
  type RestorableLog,
  START,
  type StoredEvent,
} from "../log/event-log.ts";
import { Listeners } from "../log/listeners.ts";
import { LogRewound } from "../log/position.ts";
import { writeConflict } from "../log/refusals.ts";
import type { StoreLogger } from "../logger.ts";
import { Connection } from "./connection.ts";
import { commitOf, positionOf, toEventData, toStoredEvent } from "./records.ts";
import { filteredRequest, lastRecordRequest, recordRequest, streamRequest } from "./requests.ts";

/** Connects to EventStoreDB, and gives a way to open the logs in it by name. */
export function connectToEventStore(
  url: string,
  logger: StoreLogger,
): (name: string) => RestorableLog {
  const connection = new Connection(url);
  return (name) => new EventStoreLog(connection, name, logger);
}

/**
 * The stream `skill/acme/pdf` of the log `log` is `skillplane_log-skill/acme/pdf`. EventStoreDB
 * ends a category at the first dash, so each log is one of its categories.
 */
class EventStoreLog implements RestorableLog {
  readonly #connection: Connection;
  readonly #prefix: string;
  readonly #listeners: Listeners;
  readonly #sharedHead = batched(async (callers: undefined[]) => {
    const head = await this.#positionOf(lastRecordRequest());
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
    { position = START }: AppendPreconditions = {},
  ): Promise<StoredEvent[]> {
    await this.#checkPosition(position);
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

  async load(events: readonly ExportedEvent[]): Promise<void> {
    // One at a time: each is below the server's limit, and the next must not overtake it.
    for (const event of events) await this.#write(event.stream, event.version - 1, [event]);
  }

  readStream(stream: string, afterVersion = 0): Promise<StoredEvent[]> {
    return this.#readStream(stream, afterVersion, Number.MAX_SAFE_INTEGER);
  }

  async read(options: ReadOptions): Promise<LogPage> {
    const { after } = options;
    // A filtered read does not report how far it scanned, but it reaches at least this head.
    const head = await this.head();
    if (head === after) return { events: [], position: after, atEnd: true };
    // Check the position afterwards, to notice a log that loses events during the read.
    return this.#readPage(options, head).finally(() => this.#checkPosition(after));
  }

  head(): Promise<Position> {
    return this.#sharedHead(undefined);
  }

  onAppend(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  async #readPage({ after, categories, limit }: ReadOptions, head: Position): Promise<LogPage> {
    const from = commitOf(after);
    const prefixes = categories?.map((category) => `${this.#prefix}${category}/`) ?? [this.#prefix];
    // To the server, no prefix at all would mean no filter.
    if (prefixes.length === 0) return { events: [], position: head, atEnd: true };

    const events: StoredEvent[] = [];
    let bytes = 0;
    let atEnd = true;
    // Two more: the event at `after` itself, and one that tells whether this page is the last.
    await this.#connection.read(filteredRequest(from, prefixes, limit + 2), (record) => {
      if (after !== START && record.getCommitPosition() === from) return true;
      atEnd = events.length < limit && bytes < PAGE_BYTES;
      if (!atEnd) return false;
      events.push(toStoredEvent(record, this.#prefix));
      bytes += record.getData_asU8().length;
      return true;
    });

    const last = events.at(-1)?.position ?? after;
    return { events, position: atEnd && head > last ? head : last, atEnd };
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

  async #checkPosition(position: Position): Promise<void> {
    if (position === START) return;
    const request = recordRequest(commitOf(position));
    const found = await this.#positionOf(request).catch(async (error: unknown) => {
      if (isProblem(error, "unavailable")) throw error;
      // The server refuses a place where no record starts. If it can read at all, that was why.
      await this.head();
      return START;
    });
    if (!found.startsWith(position)) throw new LogRewound();
  }

  async #positionOf(oneRecord: ReadReq): Promise<Position> {
    let position = START;
    await this.#connection.read(oneRecord, (record) => {
      position = positionOf(record);
      return true;
    });
    return position;
  }
}
