import { type EventDeclaration, events, type Recorded } from "@skillplane/contracts";
import type { StoredEvent } from "@skillplane/event-store";

type Declarations = Readonly<Record<string, EventDeclaration | undefined>>;
type Versioned = Pick<StoredEvent, "type" | "schemaVersion" | "data">;

/** Upgrades stored events to their latest schema. The caller knows their type from their stream. */
export function decode<E>(stored: readonly StoredEvent[]): (Recorded<E> & StoredEvent)[] {
  return stored.map((event) => upgrade(event)) as (Recorded<E> & StoredEvent)[];
}

/** Brings an event to its type's latest schema. What a newer release wrote is never skipped. */
export function upgrade<E extends Versioned>(event: E, declarations: Declarations = events): E {
  const { type, schemaVersion } = event;
  const declaration = declarations[type];
  if (schemaVersion === declaration?.schemaVersion) return event;
  if (!declaration || schemaVersion > declaration.schemaVersion) {
    throw new Error(
      `A newer release of Skillplane wrote the event ${type} in schema version ${schemaVersion}. ` +
        "Upgrade Skillplane to read it.",
    );
  }

  const step = declaration.upgrades?.[schemaVersion];
  if (!step) throw new Error(`${type} has no upgrade from schema version ${schemaVersion}.`);
  const data = step(event.data as Record<string, unknown>);
  return upgrade({ ...event, schemaVersion: schemaVersion + 1, data }, declarations);
}
