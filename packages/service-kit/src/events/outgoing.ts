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
      data: publicData(event),
    },
  };
}

/** An event's data without a token's hash, from which a weak token could be guessed. */
export function publicData(event: StoredEvent): Record<string, unknown> {
  const data = event.data as Record<string, unknown>;
  const { hash, ...rest } = data;
  return event.type in accessEvents ? rest : data;
}
