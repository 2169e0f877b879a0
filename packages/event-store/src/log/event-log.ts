import type { BlobKey } from "../blobs/blobs.ts";

/**
 * Names one event in one store's log. Opaque, except that a later position sorts after an earlier
 * one as a string, and "" comes before every event.
 */
export type Position = string;
export const START: Position = "";

/** Who caused an event, and within which command and trace. */
export interface EventMetadata {
  tenant: string;
  actor: string;
  /** Absent when the server acted by itself, and from the events of 0.1.0. */
  tokenId?: string;
  /** The command's idempotency key, and a digest of its input. */
  command?: { id: string; digest: string };
  traceparent?: string;
  tracestate?: string;
}

export interface NewEvent {
  /** A UUID. Appending the same ids again at the same version succeeds and writes nothing. */
  id: string;
  type: string;
  schemaVersion: number;
  /** ISO 8601, UTC. */
  time: string;
  data: unknown;
  metadata: EventMetadata;
}

export interface StoredEvent extends NewEvent {
  /** `<category>/<key>`, such as `skill/acme/pdf-tools`. */
  stream: string;
  /** The event's place in its stream, from 1. */
  version: number;
  position: Position;
}

export interface ReadOptions {
  after: Position;
  /** Only streams of these categories. All streams when absent. */
  categories?: readonly string[];
  limit: number;
}

/** A page ends early once it holds this much, so that large events cannot exhaust memory. */
export const PAGE_BYTES = 8 * 1024 * 1024;

export interface LogPage {
  events: StoredEvent[];
  /** Where to read on from. It also moves past events of other categories. */
  position: Position;
  /** Whether the page reached the end of the log as it stood during the read. */
  atEnd: boolean;
}

/**
 * What must still be in the store for an append to go ahead. It is refused if the store has gone
 * back to an earlier point, as after a failover, and lost any of this.
 */
export interface AppendPreconditions {
  /**
   * The position of the stream's last event. Its version alone is not enough: after going back, the
   * stream may have reached the same version with other events.
   */
  position?: Position | undefined;
  /** The blobs that the new events name. Only a log in the same database can check them. */
  blobs?: readonly BlobKey[] | undefined;
}

export interface EventLog {
  /**
   * Commits the events together, if the stream holds exactly `expectedVersion` events.
   * Otherwise it throws the problem `write_conflict`.
   */
  append(
    stream: string,
    expectedVersion: number,
    events: NewEvent[],
    preconditions?: AppendPreconditions,
  ): Promise<StoredEvent[]>;
  /** The whole stream, or its events after the given version. */
  readStream(stream: string, afterVersion?: number): Promise<StoredEvent[]>;
  /**
   * Reads in commit order, and never passes an append that has yet to commit. Throws `LogRewound`
   * if the log no longer has the position `after`.
   */
  read(options: ReadOptions): Promise<LogPage>;
  /** Calls the listener after each commit made through this object. Returns its remover. */
  onAppend(listener: () => void): () => void;
}

/** An event on its way to another store, where it gets a new position. */
export type ExportedEvent = Omit<StoredEvent, "position">;

/** A log, with what it takes to back it up and to restore it. */
export interface RestorableLog extends EventLog {
  /** A position at or past every event committed so far, and never inside an append. */
  head(): Promise<Position>;
  /** Writes another log's events in their order, passing over those that it already has. */
  load(events: readonly ExportedEvent[]): Promise<void>;
}
