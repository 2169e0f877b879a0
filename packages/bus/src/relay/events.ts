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
   * "" is the start of the log, and a later position sorts after an earlier one as a string.
   * Resolves to nothing for a position that is another log's, or was lost when this one went back.
   */
  read(after: string, limit: number): Promise<EventPage | undefined>;
}

export interface EventSink {
  open(context: OutletContext): Outlet;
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

export interface OutletContext {
  stream: EventStream;
  source: EventSource;
  logger: BusLogger;
  signal: AbortSignal;
}

/** One relay's way into a sink. */
export interface Outlet {
  /** The position up to which the sink has the log. */
  position(): Promise<string>;
  /** Says that the log does not have that position, so the next `position()` has to look again. */
  forget(): void;
  /** Takes the page that follows `position()`. "overtaken" means that another writer came first. */
  publish(page: EventPage): Promise<"published" | "overtaken">;
}
