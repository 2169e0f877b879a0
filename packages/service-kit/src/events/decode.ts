import { type EventDeclaration, events, type Recorded } from "@skillplane/contracts";
import type { StoredEvent } from "@skillplane/event-store";

const declarations: Readonly<Record<string, EventDeclaration | undefined>> = events;

/** Types events whose streams the caller chose. What a newer release wrote is never skipped. */
export function decode<E>(stored: readonly StoredEvent[]): (Recorded<E> & StoredEvent)[] {
  for (const { type, schemaVersion } of stored) {
    if (schemaVersion > (declarations[type]?.schemaVersion ?? 0)) {
      throw new Error(
        `The log holds ${type} in schema version ${schemaVersion}, which a newer release of ` +
          "Skillplane wrote. Upgrade this process.",
      );
    }
  }
  return stored as (Recorded<E> & StoredEvent)[];
}
