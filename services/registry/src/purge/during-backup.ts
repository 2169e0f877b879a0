import { Problem } from "@skillplane/contracts";
import type { EventLog } from "@skillplane/event-store";

const PAGE_EVENTS = 500;

/** Such a backup would hold the purged files, or else their version without its tombstone. */
export async function checkNoPurgeSince(log: EventLog, cut: string): Promise<void> {
  for (let after = cut; ; ) {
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
