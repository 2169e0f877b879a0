import { setImmediate as nextTurn } from "node:timers/promises";
import { TimeoutError } from "@nats-io/nats-core";
import { limits } from "@skillplane/contracts";
import type { Bus, Subscription } from "./bus.ts";
import type { BusLogger } from "./logger.ts";
import type { Packet } from "./packet.ts";
import { localSink } from "./relay/local-sink.ts";
import { matches } from "./subject.ts";
import { type BusTransport, createBus, type Delivery } from "./transport.ts";

interface LocalBusOptions {
  /** Logs what a handler throws. */
  logger?: BusLogger;
  /** NATS's default unless given. */
  maxPayload?: number;
}

/** A bus within one process that behaves as NATS does. */
export function createLocalBus({
  logger = console,
  maxPayload = limits.busMessageBytes,
}: LocalBusOptions = {}): Bus {
  const sink = localSink((subject, message) => bus.publish(subject, message));
  const bus = createBus(new LocalTransport(maxPayload), sink, logger);
  return bus;
}

interface Listener {
  pattern: string[];
  queue: string | undefined;
  receive(delivery: Delivery): void;
}

class LocalTransport implements BusTransport {
  connected = true;
  readonly info: { max_payload: number };
  readonly #listeners = new Set<Listener>();
  readonly #inboxes = new Map<string, (outcome: Packet | Error) => void>();
  #requests = 0;

  constructor(maxPayload: number) {
    this.info = { max_payload: maxPayload };
  }

  request(
    subject: string,
    data: Uint8Array,
    { timeout, headers }: { timeout: number; headers?: Packet["headers"] },
  ): Promise<Packet> {
    return new Promise((resolve, reject) => {
      const reply = `_INBOX.${++this.#requests}`;
      if (!this.#deliver({ subject, reply, data, headers })) throw new Error("no responders");
      const settle = (outcome: Packet | Error): void => {
        clearTimeout(timer);
        this.#inboxes.delete(reply);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const timer = setTimeout(() => settle(new TimeoutError()), timeout);
      this.#inboxes.set(reply, settle);
    });
  }

  publish(subject: string, packet: Packet): void {
    const settle = this.#inboxes.get(subject);
    if (settle) settle(packet);
    else this.#deliver({ subject, ...packet });
  }

  async listen(
    pattern: string,
    queue: string | undefined,
    receive: Listener["receive"],
  ): Promise<Subscription> {
    const listener = { pattern: pattern.split("."), queue, receive };
    if (this.connected) this.#listeners.add(listener);
    return {
      drain: async () => {
        this.#listeners.delete(listener);
        await nextTurn();
      },
    };
  }

  async close(): Promise<void> {
    this.connected = false;
    this.#listeners.clear();
    for (const settle of this.#inboxes.values()) settle(new Error("the bus is closed"));
  }

  /** Delivers to one member of each queue group and to every plain subscriber. False if none. */
  #deliver(delivery: Delivery): boolean {
    const subject = delivery.subject.split(".");
    const chosen = new Map<string | Listener, Listener>();
    for (const listener of this.#listeners) {
      const group = listener.queue ?? listener;
      if (!chosen.has(group) && matches(listener.pattern, subject)) chosen.set(group, listener);
    }
    for (const listener of chosen.values()) {
      // Moving to the back makes the members of a queue group take turns.
      this.#listeners.delete(listener);
      this.#listeners.add(listener);
      setImmediate(listener.receive, delivery);
    }
    return chosen.size > 0;
  }
}
