import type { EventSink } from "./relay/events.ts";

export interface Message {
  /** Header names are lower case on arrival, whatever case the sender used. */
  headers: Record<string, string>;
  /** Not copied, so leave it unchanged once it is sent. */
  body: Uint8Array;
}

export interface Requester {
  /** The most bytes that a message may have, with its headers. The server sets it. */
  readonly maxPayload: number;
  /**
   * Throws the problem `unavailable` when nothing serves the subject or the bus is down,
   * `timeout` when no reply comes, and `limit_exceeded` for a message past the bus's limit.
   */
  request(subject: string, message: Message, options: { timeoutMs: number }): Promise<Message>;
}

export type RequestHandler = (subject: string, message: Message) => Promise<Message>;

export interface Subscription {
  /** Takes no new messages, and resolves once those already taken are handled. */
  drain(): Promise<void>;
}

export interface Bus extends Requester {
  /** Each request goes to one member of the queue group. Patterns use NATS's `*` and `>`. */
  serve(pattern: string, queue: string, handler: RequestHandler): Promise<Subscription>;
  /** A subscriber may miss messages, so treat one only as a hint to read the log. */
  subscribe(
    pattern: string,
    listener: (subject: string, message: Message) => void,
  ): Promise<Subscription>;
  publish(subject: string, message: Message): void;
  /** Where a relay sends the log's events. */
  readonly events: EventSink;
  readonly connected: boolean;
  /** Does not wait for handlers: drain their subscriptions first. */
  close(): Promise<void>;
}
