import { hash, randomUUID } from "node:crypto";
import type { DomainEvent, Recorded } from "@skillplane/contracts";
import {
  type Actor,
  type Command,
  type Outcome,
  type Platform,
  retryOnConflict,
} from "@skillplane/service-kit";

const ID_DIGITS = 8;

/** Runs a command, and runs it again after a write conflict. */
export function runRetrying<E extends DomainEvent>(
  { events }: Platform,
  command: Command<E>,
): Promise<Outcome<E>> {
  return retryOnConflict(() =>
    events.run({ ...command, storedBlobs: (decided) => decided.flatMap(documentsOf) }),
  );
}

/** The blobs that an event names. The append checks them, as a failover may have lost them. */
function documentsOf({ type, data }: DomainEvent): string[] {
  switch (type) {
    case "SkillTested":
      return [data.results];
    case "ImpactChecked":
      return [data.details];
    case "CalibrationProposed":
    case "CalibrationCompleted":
      return [data.result];
    default:
      return [];
  }
}

/**
 * Starts a stream under an id that is short enough to type. A repeat of a command tries the same
 * ids in the same order, and so finds its first outcome.
 */
export async function startStream<E extends DomainEvent>(
  platform: Platform,
  category: string,
  actor: Actor,
  firstEvent: (id: string) => E,
): Promise<Recorded<E>> {
  const seed = actor.command?.id ?? randomUUID();
  for (let attempt = 0; ; attempt++) {
    const id = shortId([category, seed, attempt]);
    const { appended } = await runRetrying<E>(platform, {
      stream: `${category}/${actor.tenant}/${id}`,
      actor,
      decide: (history) => (history.length === 0 ? [firstEvent(id)] : []),
    });
    if (appended[0]) return appended[0];
  }
}

export function shortId(content: unknown, digits = ID_DIGITS): string {
  return hash("sha256", JSON.stringify(content)).slice(0, digits);
}
