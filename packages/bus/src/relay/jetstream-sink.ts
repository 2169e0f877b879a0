import { randomUUID } from "node:crypto";
import {
  type ApiError,
  type JetStreamManager,
  jetstreamManager,
  type PubAck,
  PubHeaders,
  type StreamInfo,
} from "@nats-io/jetstream";
import type { NatsConnection } from "@nats-io/nats-core";
import { limits } from "@skillplane/contracts";
import { type Packet, pack } from "../packet.ts";
import { checkSubject } from "../subject.ts";
import { type Checkpoint, checkpointHeaders, findCheckpoint, messageId } from "./checkpoint.ts";
import { toMessage } from "./cloud-event.ts";
import { dropsOldMessages, ensureStream } from "./event-stream.ts";
import type { EventPage, EventSink, OutgoingEvent, Publisher, PublisherContext } from "./events.ts";

const ACK_MS = 5000;

type Ack = PubAck & { error?: ApiError };

class DuplicateEvent extends Error {}

export function jetStreamSink(connection: NatsConnection, isConnected: () => boolean): EventSink {
  return { open: (context) => new JetStreamPublisher(connection, isConnected, context) };
}

/** The end of the stream, as last seen. */
interface Tail extends Checkpoint {
  /** Tells the stream from an earlier one of the same name. */
  created: string;
  sequence: number;
}

const UNSEEN: Tail = { created: "", sequence: 0, position: "", epoch: 1 };

interface Publication extends Packet {
  subject: string;
}

class JetStreamPublisher implements Publisher {
  readonly #connection: NatsConnection;
  readonly #isConnected: () => boolean;
  readonly #context: PublisherContext;
  #tail = UNSEEN;
  /** The server's limit on a message, or the stream's if that is lower. */
  #maxBytes: number = limits.busMessageBytes;

  constructor(connection: NatsConnection, isConnected: () => boolean, context: PublisherContext) {
    this.#connection = connection;
    this.#isConnected = isConnected;
    this.#context = context;
  }

  async position(): Promise<string> {
    const manager = await this.#manager();
    const stream = await ensureStream(manager, this.#connection, this.#context);
    const bounds = [
      this.#connection.info?.max_payload ?? this.#maxBytes,
      stream.config.max_msg_size,
    ];
    this.#maxBytes = Math.min(...bounds.filter((bound) => bound > 0));
    const checkpoint = await this.#resume(manager, stream);
    const sequence = stream.state.last_seq;
    const { position, epoch } = checkpoint ?? { position: "", epoch: sequence + 1 };
    this.#tail = { created: stream.created, sequence, position, epoch };
    return position;
  }

  forget(): void {
    this.#tail = UNSEEN;
  }

  async publish(page: EventPage): Promise<"published" | "overtaken"> {
    const { events } = page;
    this.#requireConnection();
    const last = events.length - 1;
    try {
      // Plain subscribers hear even a publish that the stream refuses. So the first event is
      // confirmed alone, and a relay that lost the race stops before it sends the rest.
      if (last >= 0) await this.#confirm(this.#prepare(events, 0));
      // The stream takes an event only after the one before, so the last one's ack covers all.
      for (let index = 1; index < last; index++) {
        const { subject, data, headers } = this.#prepare(events, index);
        this.#connection.publish(subject, data, { headers });
      }
      if (last >= 1) await this.#confirm(this.#prepare(events, last));
    } catch (error) {
      const { state } = await ensureStream(await this.#manager(), this.#connection, this.#context);
      if (state.last_seq !== this.#tail.sequence) return "overtaken";
      // The checkpoint is too early, as when it was found on a standby that lacked later events.
      if (error instanceof DuplicateEvent) this.forget();
      throw error;
    }
    const sequence = this.#tail.sequence + events.length;
    this.#tail = { ...this.#tail, sequence, position: page.position };
    return "published";
  }

  #requireConnection(): void {
    if (!this.#isConnected()) throw new Error("Not connected to NATS");
  }

  #manager(): Promise<JetStreamManager> {
    this.#requireConnection();
    return jetstreamManager(this.#connection, { checkAPI: false });
  }

  /** Resolves to nothing when the log has to be published from its start. */
  async #resume(manager: JetStreamManager, stream: StreamInfo): Promise<Checkpoint | undefined> {
    const { first_seq: first, last_seq: last } = stream.state;
    const { name } = stream.config;
    const { logger } = this.#context;
    const tail = this.#tail;
    const known = tail.created === stream.created && tail.sequence <= last ? tail : undefined;
    const unseen = { first: Math.max(first, (known?.sequence ?? 0) + 1), last };
    const checkpoint = (await findCheckpoint(manager, unseen, this.#context)) ?? known;

    if (!checkpoint && stream.state.messages > 0) {
      logger.warn(
        { stream: name, messages: stream.state.messages },
        "The stream holds no event of this log, as after a change of database. " +
          "Its messages are kept, and the whole log follows them",
      );
    }
    if (!checkpoint?.position) return undefined;
    if (checkpoint.epoch >= first || dropsOldMessages(stream)) return checkpoint;

    logger.warn({ stream: name }, "The stream was purged; refilling it from the log");
    // Events published just after the purge would precede older ones, so they go too. Purging only
    // up to `last` keeps what another relay has refilled since.
    if (stream.state.messages > 0) await manager.streams.purge(name, { seq: last + 1 });
    return undefined;
  }

  #prepare(events: OutgoingEvent[], index: number): Publication {
    const { epoch, sequence, position } = this.#tail;
    const event = events[index] as OutgoingEvent;
    const previous = events[index - 1];
    checkSubject(event.subject);
    const message = toMessage(event, this.#maxBytes);
    const { headers } = message;
    Object.assign(
      headers,
      checkpointHeaders(event, { epoch, position: previous?.position ?? position }),
    );
    headers[PubHeaders.ExpectedLastSeqHdr] = String(sequence + index);
    // The sequence alone would accept this event if a stray message took the previous one's place.
    if (previous) headers[PubHeaders.ExpectedLastMsgIdHdr] = messageId(previous, epoch);
    return { subject: event.subject, ...pack(message, this.#maxBytes) };
  }

  /**
   * Publishes and waits for the ack, on a new inbox. Subscribers see the reply subject, and the
   * connection's shared inbox would tell them where to forge replies to our other requests.
   */
  async #confirm({ subject, data, headers }: Publication): Promise<void> {
    const options = { headers, timeout: ACK_MS, noMux: true, reply: `_INBOX.${randomUUID()}` };
    const ack = (await this.#connection.request(subject, data, options)).json<Ack>();
    if (ack.error) throw new Error(`The stream refused the event: ${ack.error.description}`);
    if (ack.duplicate) {
      throw new DuplicateEvent(`The stream already has this event, at sequence ${ack.seq}`);
    }
  }
}
