import { randomUUID } from "node:crypto";
import { type EventLog, type NewEvent, START, type StoredEvent } from "../log/event-log.ts";

export function newEvent(data: unknown = {}): NewEvent {
  return {
    id: randomUUID(),
    type: "Happened",
    schemaVersion: 1,
    time: "2030-01-02T03:04:05Z",
    data,
    metadata: { tenant: "acme", actor: "tester" },
  };
}

/** A name that no other test uses, fit for a category, a tenant or a schema. */
export const uniqueName = () => `n${randomUUID().slice(0, 8)}`;

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export function recordingLogger() {
  const warnings: string[] = [];
  const errors: string[] = [];
  return {
    warnings,
    errors,
    warn: (_details: object, message: string) => void warnings.push(message),
    error: (_details: object, message: string) => void errors.push(message),
  };
}

export async function readAll(log: EventLog, categories?: string[], limit = 500) {
  const events: StoredEvent[] = [];
  let after = START;
  while (true) {
    const page = await log.read({ after, categories, limit });
    events.push(...page.events);
    if (page.atEnd) return events;
    after = page.position;
  }
}
