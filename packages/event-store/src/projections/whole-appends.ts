import type { EventLog, LogPage, Position } from "../log/event-log.ts";

const PAGE_EVENTS = 500;

/**
 * The next page, which never ends inside an append: a fold would show half of a change, such as a
 * skill without its first version. An append's events are neighbours and of one stream, so the
 * page ends where the stream changes, or where the log does.
 */
export async function readWholeAppends(
  log: EventLog,
  after: Position,
  categories: readonly string[] | undefined,
): Promise<LogPage> {
  let page = await log.read({ after, categories, limit: PAGE_EVENTS });
  while (!page.atEnd && page.events.length > 0) {
    const { events, position } = page;
    const end = events.findLastIndex(({ stream }) => stream !== events.at(-1)?.stream);
    const last = events[end];
    if (last) return { events: events.slice(0, end + 1), position: last.position, atEnd: false };

    const next = await log.read({ after: position, categories, limit: PAGE_EVENTS });
    page = { ...next, events: [...events, ...next.events] };
  }
  return page;
}
