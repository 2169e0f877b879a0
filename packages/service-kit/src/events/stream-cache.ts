import type { EventLog, StoredEvent } from "@skillplane/event-store";
import { LRUCache } from "lru-cache";

/** Shorter streams are not cached: reading one whole is as quick as checking for new events. */
const LONG_STREAM_EVENTS = 32;
const MAX_CHARACTERS = 32_000_000;

interface CachedStream {
  events: readonly StoredEvent[];
  characters: number;
}

/** Reads whole streams. It caches long ones, and then fetches only their new events. */
export class StreamCache {
  readonly #log: EventLog;
  readonly #cache = new LRUCache<string, CachedStream>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ characters }) => characters,
  });

  constructor(log: EventLog) {
    this.#log = log;
  }

  async read(stream: string): Promise<StoredEvent[]> {
    const known = this.#cache.get(stream) ?? { events: [], characters: 0 };
    const last = known.events.at(-1);
    // The last known event is fetched again, since the log may have gone back and lost it.
    const added = await this.#log.readStream(stream, last ? last.version - 1 : 0);
    if (last && added.shift()?.id !== last.id) {
      this.#cache.delete(stream);
      return this.read(stream);
    }
    const events = [...known.events, ...added];
    if (events.length >= LONG_STREAM_EVENTS && added.length > 0) {
      const characters = known.characters + JSON.stringify(added).length;
      this.#cache.set(stream, { events: [...events], characters });
    }
    return events;
  }
}
