import type { BusLogger } from "../logger.ts";

export interface OutgoingEvent {
  /** `skillplane.<tenant>.events.<Type>` */
  subject: string;
  position: string;
  cloudEvent: {
    id: string;
    source: string;
    type: string;
    subject: string;
    time: string;
    data: unknown;
    [extension: string]: unknown;
  };
}

export interface EventPage {
  events: OutgoingEvent[];
  /** Where to read on from. It may move past events that are not for the bus. */
  position: string;
  atEnd: boolean;
}

export interface EventSource {
  /**
   * "" is the start of the log, and positions sort as strings. Resolves to undefined for a position
   * that is not in this log, as after the database was restored to an earlier state.
   */
  read(after: string, limit: number): Promise<EventPage | undefined>;
}

export interface EventSink {
  open(context: PublisherContext): Publisher;
}

/** Where JetStream keeps one log's events. No two streams may share a subject. */
export interface EventStream {
  name: string;
  subjects: readonly string[];
  /**
   * Past this many messages, the oldest go. An age limit could empty the stream, and with it lose
   * the last message, which relays resume from.
   */
  maxMessages?: number;
}

export interface PublisherContext {
  stream: EventStream;
  source: EventSource;
  logger: BusLogger;
  signal: AbortSignal;
}

/** Writes one log's events to a sink, and knows how far the sink has got. */
export interface Publisher {
  /** The log position of the last event that the sink has. */
  position(): Promise<string>;
  /** Drops the cached position, for when the log no longer has it. `position()` then searches. */
  forget(): void;
  /** Takes the page that follows `position()`. "overtaken" means that another writer came first. */
  publish(page: EventPage): Promise<"published" | "overtaken">;
}
