import { Problem } from "@skillplane/contracts";
import type { EventLog } from "@skillplane/event-store";

const PAGE_EVENTS = 500;

/**
 * Fails a backup during which a version was purged. It would hold either the purged files, or the
 * version with neither its files nor its tombstone.
 */
export async function checkNoPurgeSince(log: EventLog, snapshot: string): Promise<void> {
  for (let after = snapshot; ; ) {
    const page = await log.read({ after, categories: ["skill"], limit: PAGE_EVENTS });
    if (page.events.some(({ type }) => type === "SkillVersionPurged")) {
      throw new Problem(
        "stale",
        "A version was purged while this backup was made. Start it again.",
      );
    }
    if (page.atEnd) return;
    after = page.position;
  }
}
