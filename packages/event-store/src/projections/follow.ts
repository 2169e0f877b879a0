import type { EventLog, LogPage, Position, StoredEvent } from "../log/event-log.ts";
import type { StoreLogger } from "../logger.ts";
import { type Follower, LogFollower } from "./follower.ts";
import { readWholeAppends } from "./whole-appends.ts";

export interface FollowOptions {
  /** Only streams of these categories. All streams when absent. */
  categories?: readonly string[];
  /** If it throws, the same events come again, including any that it had already handled. */
  apply(events: StoredEvent[]): void | Promise<void>;
  logger: StoreLogger;
}

/** Keeps state in memory current, from the start of the log. */
export function follow(log: EventLog, options: FollowOptions): Follower {
  const { categories, logger } = options;

  async function advance(after: Position): Promise<LogPage> {
    const page = await readWholeAppends(log, after, categories);
    if (page.events.length > 0) await options.apply(page.events);
    return page;
  }

  return new LogFollower(categories?.join(",") ?? "all", log, advance, logger);
}
