import type { OutgoingEvent } from "@skillplane/bus";
import { accessEvents, SYSTEM_TENANT, subjects } from "@skillplane/contracts";
import type { StoredEvent } from "@skillplane/event-store";

/** A stored event as the relay publishes it. */
export function toOutgoing(event: StoredEvent): OutgoingEvent {
  const { tenant, actor, traceparent, tracestate } = event.metadata;
  const isAboutAccess = event.type in accessEvents;
  return {
    subject: subjects.event(isAboutAccess ? SYSTEM_TENANT : tenant, event.type),
    position: event.position,
    cloudEvent: {
      id: event.id,
      source: `/skillplane/${tenant}`,
      type: event.type,
      subject: event.stream,
      time: event.time,
      tenant,
      actor,
      position: event.position,
      schemaversion: event.schemaVersion,
      traceparent,
      tracestate,
      data: isAboutAccess ? withoutHash(event.data) : event.data,
    },
  };
}

/** A token that a person chose could be guessed from its hash. */
function withoutHash(data: unknown): unknown {
  const { hash, ...rest } = data as { hash?: string };
  return rest;
}
