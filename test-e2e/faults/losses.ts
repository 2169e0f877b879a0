import type { StoredEvent } from "@skillplane/event-store";
import { expect } from "vitest";
import type { Write } from "./load.ts";
import type { Contents } from "./record.ts";
import { effectOf } from "./workloads.ts";

/**
 * What going back has taken from the store. It is read from the database itself, just before and
 * just after, so it excuses those writes and no others.
 */
export class Losses {
  readonly eventIds = new Set<string>();
  readonly selectionIds = new Set<string>();
  /** When each lost write's database stopped answering, by `<key> made <made>`. */
  readonly #cutOffAt = new Map<string, number>();

  record(before: Contents, after: Contents, cutOffAt: number) {
    const lost = [
      ...pastTheEnd(before.events, after.events),
      ...pastTheEnd(before.executions, after.executions),
    ];
    for (const event of lost) {
      this.eventIds.add(event.id);
      const { key, made } = effectOf(event);
      if (key) this.#cutOffAt.set(`${key} made ${made}`, cutOffAt);
    }
    const kept = new Set(after.selectionIds);
    for (const id of before.selectionIds) if (!kept.has(id)) this.selectionIds.add(id);
  }

  /** A retry that was sent later was answered by the new database, and has to be in it. */
  has({ key, made, sentAt }: Write) {
    return sentAt < (this.#cutOffAt.get(`${key} made ${made}`) ?? Number.NEGATIVE_INFINITY);
  }
}

function pastTheEnd(before: StoredEvent[], after: StoredEvent[]) {
  expect(before.slice(0, after.length), "the events that were kept").toEqual(after);
  return before.slice(after.length);
}
