import { type Bus, startRelay } from "@skillplane/bus";
import { type DomainEvent, type Recorded, subjects } from "@skillplane/contracts";
import {
  type Database,
  type Follower,
  follow,
  type Position,
  project,
  START,
  type Store,
  type Transaction,
} from "@skillplane/event-store";
import type { Lifecycle } from "../runtime/lifecycle.ts";
import type { Logger } from "../runtime/logger.ts";
import { type Command, type Outcome, runCommand } from "./command.ts";
import { decode } from "./decode.ts";
import { toOutgoing } from "./outgoing.ts";

const REPLAY_PAGE = 500;

interface Fold<E> {
  categories: readonly string[];
  apply(page: Recorded<E>[]): void | Promise<void>;
}

interface TableProjection<E, Tables> {
  name: string;
  categories: readonly string[];
  apply(tx: Transaction<Tables>, page: Recorded<E>[]): Promise<void>;
}

/** A service's way to the log: typed events in and out, with the bus to wake its readers. */
export class Events {
  readonly #store: Store;
  readonly #lifecycle: Lifecycle;
  readonly #logger: Logger;
  readonly #followers: Follower[] = [];

  constructor(store: Store, lifecycle: Lifecycle, logger: Logger) {
    this.#store = store;
    this.#lifecycle = lifecycle;
    this.#logger = logger;
  }

  /** Relays the log to the bus, and wakes this process's readers on every event there. */
  async connect(bus: Bus): Promise<void> {
    const { log } = this.#store;
    const relay = startRelay({
      sink: bus.events,
      logger: this.#logger,
      source: {
        read: async (after, limit) => {
          const page = await log.read({ after, limit });
          return { ...page, events: page.events.map(toOutgoing) };
        },
      },
    });
    this.#lifecycle.onStop(() => relay.stop());
    this.#lifecycle.onStop(log.onAppend(() => relay.wake()));

    const hints = await bus.subscribe(subjects.event("*", "*"), () => {
      for (const follower of this.#followers) follower.wake();
    });
    this.#lifecycle.onStop(() => hints.drain());
  }

  run<E extends DomainEvent>(command: Command<E>): Promise<Outcome<E>> {
    return runCommand(this.#store.log, command);
  }

  /** One stream as it is now. */
  async read<E>(stream: string): Promise<Recorded<E>[]> {
    return decode<E>(await this.#store.log.readStream(stream));
  }

  /** Keeps state in memory current. */
  follow<E>({ categories, apply }: Fold<E>): Follower {
    const logger = this.#logger;
    return this.#track(
      follow(this.#store.log, { categories, logger, apply: (page) => apply(decode<E>(page)) }),
    );
  }

  /** Keeps tables current. */
  project<E, Tables>(db: Database<Tables>, projection: TableProjection<E, Tables>): Follower {
    const { name, categories, apply } = projection;
    return this.#track(
      project<Tables>(
        db,
        this.#store.log,
        { name, categories, apply: (tx, page) => apply(tx, decode<E>(page)) },
        this.#logger,
      ),
    );
  }

  /** Reads the log once, from its start to its end. */
  async *replay<E>(categories: readonly string[]): AsyncIterable<Recorded<E>> {
    let after: Position = START;
    for (;;) {
      const page = await this.#store.log.read({ after, categories, limit: REPLAY_PAGE });
      yield* decode<E>(page.events);
      if (page.atEnd) return;
      after = page.position;
    }
  }

  #track(follower: Follower): Follower {
    this.#followers.push(follower);
    this.#lifecycle.onStop(() => follower.stop());
    return follower;
  }
}
