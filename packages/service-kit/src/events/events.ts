import { type Bus, type EventStream, startRelay } from "@skillplane/bus";
import {
  type DomainEvent,
  isProblem,
  orRefuse,
  type ReaderStatus,
  type Recorded,
} from "@skillplane/contracts";
import {
  type Database,
  type EventLog,
  type Follower,
  follow,
  type LogPage,
  LogRewound,
  type Position,
  type Projection,
  project,
  START,
  type Transaction,
} from "@skillplane/event-store";
import type { Actor } from "../access/caller.ts";
import type { Lifecycle } from "../runtime/lifecycle.ts";
import type { Logger } from "../runtime/logger.ts";
import {
  appendTo,
  type Command,
  type LoadedStream,
  loadedStream,
  type Outcome,
} from "./command.ts";
import { decode } from "./decode.ts";
import { observeProjection, observeRelay } from "./observed.ts";
import { toOutgoing } from "./outgoing.ts";
import { StreamCache } from "./stream-cache.ts";

/** Events per page of a replay. It is small because decoding a page blocks other requests. */
const REPLAY_PAGE = 100;

interface Fold<E> {
  /** The name in metrics and spans, written as `<service>.<what it holds>`. */
  name: string;
  categories: readonly string[];
  apply(page: Recorded<E>[]): void | Promise<void>;
}

interface TableProjection<E, Tables> extends Omit<Projection<Tables>, "apply"> {
  apply(tx: Transaction<Tables>, page: Recorded<E>[]): Promise<void>;
}

/** How far something that reads the log has come. */
export interface Reader extends Pick<ReaderStatus, "name" | "kind" | "fault"> {
  categories?: readonly string[] | undefined;
  position: Position;
  /** The log has lost recent events, as in a failover, and this reader has yet to replay it. */
  isRewound?: boolean;
}

/**
 * A service's access to one log. It runs commands (load, decide, append), and feeds events to state
 * in memory (`follow`), to tables (`project`) and to the bus (`relay`).
 */
export class Events {
  readonly #log: EventLog;
  readonly #streamCache: StreamCache;
  readonly #lifecycle: Lifecycle;
  readonly #logger: Logger;
  readonly #followers: Follower[] = [];
  readonly #readers: (() => Reader)[] = [];
  readonly #lastWrites = new Map<string, Position>();
  readonly #onRewind: () => void;

  /** `onRewind` is called when state in memory holds events that the log has since lost. */
  constructor(log: EventLog, lifecycle: Lifecycle, logger: Logger, onRewind: () => void) {
    this.#onRewind = onRewind;
    this.#log = log;
    this.#streamCache = new StreamCache(log);
    this.#lifecycle = lifecycle;
    this.#logger = logger;
  }

  /** Where the log ends now. */
  async end(): Promise<Position> {
    return (await this.#log.read({ after: START, categories: [], limit: 1 })).position;
  }

  /** Publishes the events after `from` on the bus, until the process stops. */
  relay(bus: Bus, stream: EventStream, from: Position = START): void {
    const log = this.#log;
    let relayed = from;
    this.#readers.push(() => ({
      name: `relay to ${stream.name}`,
      kind: "relay",
      position: relayed,
    }));
    const relay = startRelay({
      sink: observeRelay(bus.events),
      stream,
      logger: this.#logger,
      source: {
        read: async (after, limit) => {
          const start = after > from ? after : from;
          const page = await log.read({ after: start, limit }).catch((error: unknown) => {
            if (error instanceof LogRewound || isProblem(error, "invalid_input")) return undefined;
            throw error;
          });
          if (!page) return undefined;
          // The relay reads on from its last published event, so all up to `start` is published.
          relayed = page.events.length > 0 ? start : page.position;
          return { ...page, events: page.events.map(toOutgoing) };
        },
      },
    });
    this.#lifecycle.onStop(() => relay.stop());
    this.#lifecycle.onStop(log.onAppend(() => relay.wake()));
  }

  /** Wakes this log's readers when another process's events appear on the bus. */
  async listen(bus: Bus, { subjects }: EventStream): Promise<void> {
    const wake = (): void => {
      for (const follower of this.#followers) follower.wake();
    };
    const hints = await Promise.all(subjects.map((subject) => bus.subscribe(subject, wake)));
    this.#lifecycle.onStop(() => Promise.all(hints.map((hint) => hint.drain())));
  }

  /** Runs a command on one stream: load, decide, append. */
  async run<E extends DomainEvent>(command: Command<E>): Promise<Outcome<E>> {
    const loaded = await this.load<E>(command.stream, command.actor);
    if (loaded.earlierOutcome) return loaded.earlierOutcome;
    const decided = orRefuse(await command.decide(loaded.history));
    return this.append(loaded, decided, command.storedBlobs?.(decided));
  }

  async load<E>(stream: string, actor: Actor): Promise<LoadedStream<E>> {
    const loaded = loadedStream<E>(stream, actor, await this.#streamCache.read(stream));
    this.#noteWrite(actor, loaded.earlierOutcome?.position ?? START);
    return loaded;
  }

  /**
   * Throws the problem `write_conflict` if another append came since the stream was loaded.
   * `blobDigests` are those of the blobs that were just stored for these events.
   */
  async append<E extends DomainEvent>(
    loaded: LoadedStream<E>,
    decided: E[],
    blobDigests: readonly string[] = [],
  ): Promise<Outcome<E>> {
    const outcome = await appendTo(this.#log, loaded, decided, blobDigests);
    this.#noteWrite(loaded.actor, outcome.position);
    return outcome;
  }

  /** The position of the tenant's last command in this process. */
  lastWriteOf(tenant: string): Position {
    return this.#lastWrites.get(tenant) ?? START;
  }

  /** One stream as it is now. */
  async read<E>(stream: string): Promise<Recorded<E>[]> {
    return decode<E>(await this.#streamCache.read(stream));
  }

  /** Keeps state in memory current. */
  follow<E>({ name, categories, apply }: Fold<E>): Follower {
    const { log, applying } = observeProjection(name, this.#log);
    return this.#track(
      { name, kind: "memory", categories },
      follow(log, {
        categories,
        logger: this.#logger,
        onRewind: this.#onRewind,
        apply: (page) => applying(page, () => apply(decode<E>(page))),
      }),
    );
  }

  /** Keeps tables current. */
  project<E, Tables>(db: Database<Tables>, projection: TableProjection<E, Tables>): Follower {
    const { name, categories } = projection;
    const { log, applying } = observeProjection(name, this.#log);
    const apply: Projection<Tables>["apply"] = (tx, page) =>
      applying(page, () => projection.apply(tx, decode<E>(page)));
    const follower = project(db, log, { ...projection, apply }, this.#logger);
    return this.#track({ name, kind: "tables", categories }, follower);
  }

  /** The next page, for state in memory that is brought up to date only when it is needed. */
  async readPage(after: Position, categories: readonly string[], limit: number): Promise<LogPage> {
    try {
      const page = await this.#log.read({ after, categories, limit });
      return { ...page, events: decode(page.events) };
    } catch (error) {
      if (error instanceof LogRewound) this.#onRewind();
      throw error;
    }
  }

  /** Reads the log once, from its start to its end. */
  async *replay<E>(categories: readonly string[]): AsyncIterable<Recorded<E>> {
    let after: Position = START;
    for (;;) {
      const page = await this.#log.read({ after, categories, limit: REPLAY_PAGE });
      yield* decode<E>(page.events);
      if (page.atEnd) return;
      after = page.position;
    }
  }

  readers(): Reader[] {
    return this.#readers.map((describe) => describe());
  }

  #noteWrite({ tenant }: Actor, position: Position): void {
    if (position > this.lastWriteOf(tenant)) this.#lastWrites.set(tenant, position);
  }

  #track(facts: Omit<Reader, "position" | "fault">, follower: Follower): Follower {
    this.#readers.push(() => {
      const { position, fault, isRewound } = follower;
      return { ...facts, position, fault, isRewound };
    });
    this.#followers.push(follower);
    this.#lifecycle.onStop(() => follower.stop());
    return follower;
  }
}
