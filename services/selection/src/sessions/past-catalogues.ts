import { CATALOGUE_CATEGORIES, type CatalogueEvent } from "@skillplane/catalogue";
import { IndexedCatalogue } from "@skillplane/catalogue-index";
import { Problem } from "@skillplane/contracts";
import { FairLimiter, type Platform } from "@skillplane/service-kit";
import { LRUCache } from "lru-cache";

/** A past catalogue can be as large as the live index, so few are built or kept at once. */
const MOST_AT_ONCE = 2;
const KEPT_MS = 60_000;

const CATALOGUE_LOST =
  "The catalogue of that selection was lost when the log went back. Replay on the current one.";

/** Tenants' catalogues as they once were. A session's records mostly share one, so it is kept. */
export class PastCatalogues {
  readonly #platform: Platform;
  readonly #limiter = new FairLimiter(MOST_AT_ONCE);
  readonly #recent = new LRUCache<string, IndexedCatalogue>({
    max: MOST_AT_ONCE,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** What `present` was just after an event, or before its first. */
  asOf(present: IndexedCatalogue, eventId: string | null): Promise<IndexedCatalogue> {
    const { tenant, catalogue } = present;
    return this.#limiter.run(tenant, async () => {
      // The key changes with the tenant's next event, which may purge content that is cached.
      const key = `${tenant}/${eventId}/${catalogue.lastEvent?.id}`;
      const past = this.#recent.get(key) ?? (await this.#build(tenant, eventId));
      this.#recent.set(key, past);
      return past;
    });
  }

  async #build(tenant: string, eventId: string | null): Promise<IndexedCatalogue> {
    const { store, events } = this.#platform;
    const past = new IndexedCatalogue(tenant, store.blobs);
    if (eventId === null) return past;
    let isLater = false;
    for await (const event of events.replay<CatalogueEvent>(CATALOGUE_CATEGORIES)) {
      const applies = !isLater || past.catalogue.isPurgedBy(event);
      if (event.metadata.tenant === tenant && applies) past.catalogue.apply(event);
      isLater ||= event.id === eventId;
    }
    if (!isLater) throw new Problem("not_found", CATALOGUE_LOST);
    await past.indexAll();
    return past;
  }
}
