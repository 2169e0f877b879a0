import { type AuditEntry, isValidName, limits, traceIdOf } from "@skillplane/contracts";
import type { StoredEvent } from "@skillplane/event-store";
import { publicData } from "@skillplane/service-kit";

/** An event of any type as the audit trail shows it. */
export function auditEntry(event: StoredEvent): AuditEntry {
  const { id, type, time, stream, metadata } = event;
  const data = publicData(event);
  const omitted = Object.keys(data).filter(
    (key) => JSON.stringify(data[key]).length > limits.auditValueCharacters,
  );
  return {
    eventId: id,
    type,
    time,
    actor: metadata.actor,
    traceId: metadata.traceparent ? traceIdOf(metadata.traceparent) : null,
    stream,
    skill: skillOf(stream, data),
    data: Object.fromEntries(Object.entries(data).filter(([key]) => !omitted.includes(key))),
    omitted,
  };
}

/** An event is about a skill if it is in that skill's stream, or names it as its `skill`. */
function skillOf(stream: string, data: Record<string, unknown>): string | null {
  const name = stream.startsWith("skill/") ? data.name : data.skill;
  return typeof name === "string" && isValidName(name) ? name : null;
}
