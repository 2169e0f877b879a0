// The message bus between services: on NATS, or within one process. Start at `Bus`, in bus.ts.
// calls/ sends an operation as a request, and relay/ copies the event log to JetStream.

export type * from "./bus.ts";
export * from "./calls/index.ts";
export { createLocalBus } from "./local-bus.ts";
export { connectNats, type NatsBus } from "./nats-bus.ts";
export { natsRequester, type RequestingConnection } from "./nats-requester.ts";
export type { EventSink, EventSource, EventStream, OutgoingEvent } from "./relay/events.ts";
export { startRelay } from "./relay/relay.ts";
