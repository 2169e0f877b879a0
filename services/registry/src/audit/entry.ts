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
    tokenId: metadata.tokenId ?? null,
    traceId: metadata.traceparent ? traceIdOf(metadata.traceparent) : null,
    stream,
    skill: skillOf(type, data),
    data: Object.fromEntries(Object.entries(data).filter(([key]) => !omitted.includes(key))),
    omitted,
  };
}

/** An event names its skill as `skill`, or as `name` if its type is one like `SkillOffered`. */
function skillOf(type: string, data: Record<string, unknown>): string | null {
  const name = data.skill ?? (type.startsWith("Skill") ? data.name : undefined);
  return typeof name === "string" && isValidName(name) ? name : null;
}
