import { isProblem, Problem } from "@skillplane/contracts";
import type { Bus, Message, RequestHandler, Subscription } from "./bus.ts";
import type { BusLogger } from "./logger.ts";
import { natsRequester, type RequestingConnection } from "./nats-requester.ts";
import { type Packet, pack, packFault, unpack } from "./packet.ts";
import type { EventSink } from "./relay/events.ts";
import { checkSubject, isSubject } from "./subject.ts";

export interface Delivery extends Packet {
  subject: string;
  reply?: string;
}

/** Moves packets. Everything else about a bus is the same on every transport. */
export interface BusTransport extends RequestingConnection {
  publish(subject: string, packet: Packet): void;
  listen(
    pattern: string,
    queue: string | undefined,
    receive: (delivery: Delivery) => void,
  ): Promise<Subscription>;
  readonly connected: boolean;
  close(): Promise<void>;
}

export function createBus(transport: BusTransport, events: EventSink, logger: BusLogger): Bus {
  const requester = natsRequester(transport);

  async function listen(
    pattern: string,
    queue: string | undefined,
    handle: (delivery: Delivery) => Promise<void>,
  ): Promise<Subscription> {
    const running = new Set<Promise<void>>();
    const subscription = await transport.listen(pattern, queue, (delivery) => {
      const task = handle(delivery)
        .catch((err) => logger.error({ err, subject: delivery.subject }, "A message was dropped"))
        .then(() => void running.delete(task));
      running.add(task);
    });
    return {
      async drain(): Promise<void> {
        await subscription.drain();
        await Promise.all(running);
      },
    };
  }

  async function answer(request: Delivery, handler: RequestHandler): Promise<void> {
    const { subject, reply } = request;
    // Any other reply subject would let a caller publish with this service's permissions.
    if (!reply?.startsWith("_INBOX") || !isSubject(reply)) return;
    try {
      transport.publish(reply, pack(await handler(subject, unpack(request)), requester.maxPayload));
    } catch (err) {
      logger.error({ err, subject }, "A request failed");
      const problem = isProblem(err)
        ? err
        : new Problem("internal", "The request failed. The service's log has the cause.");
      transport.publish(reply, packFault(problem, requester.maxPayload));
    }
  }

  return {
    get maxPayload(): number {
      return requester.maxPayload;
    },
    request: requester.request,
    serve: (pattern, queue, handler) =>
      listen(pattern, queue, (request) => answer(request, handler)),
    subscribe: (pattern, listener) =>
      listen(pattern, undefined, async (delivery) => listener(delivery.subject, unpack(delivery))),
    publish(subject: string, message: Message): void {
      checkSubject(subject);
      transport.publish(subject, pack(message, requester.maxPayload));
    },
    events,
    get connected(): boolean {
      return transport.connected;
    },
    close: () => transport.close(),
  };
}
