import type { EventLog, LogPage, Position, StoredEvent } from "../log/event-log.ts";
import type { LogRewound } from "../log/position.ts";
import type { StoreLogger } from "../logger.ts";
import { Follower } from "./follower.ts";
import { readWholeAppends } from "./whole-appends.ts";

export interface FollowOptions {
  /** Only streams of these categories. All streams when absent. */
  categories?: readonly string[];
  /** If it throws, the same events come again, including any that it had already handled. */
  apply(events: StoredEvent[]): void | Promise<void>;
  /**
   * The log has gone back past the follower, which applies nothing more. Its state has to be
   * dropped, with all that was made from it.
   */
  onRewind?(): void;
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

  async function recover(rewind: LogRewound): Promise<never> {
    options.onRewind?.();
    throw rewind;
  }

  return new Follower(categories?.join(",") ?? "all", log, { advance, recover }, logger);
}
