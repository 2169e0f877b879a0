import { CATALOGUE_CATEGORIES, type CatalogueEvent, type Resolved } from "@skillplane/catalogue";
import { IndexedCatalogue } from "@skillplane/catalogue-index";
import {
  DEFAULTS_CATEGORY,
  INITIAL_DEFAULTS,
  type Recorded,
  type SessionDefaults,
  type SessionEvent,
} from "@skillplane/contracts";
import { type Follower, LogRewound, splitPosition } from "@skillplane/event-store";
import { CATCH_UP_MS, metrics, type Platform, within } from "@skillplane/service-kit";
import type { VectorProvider } from "../meaning/vector-provider.ts";
import { forgetEncodedTexts } from "../selecting/reply.ts";

type IndexEvent = CatalogueEvent | SessionEvent;

/** How long to wait for `after` while the log is down. Short, since it delays every turn. */
const CUT_OFF_WAIT_MS = 100;

/** What the service knows of every tenant, in memory and kept current by events. */
export class LiveIndex {
  readonly #platform: Platform;
  readonly #vectorProvider: VectorProvider;
  readonly #catalogues = new Map<string, IndexedCatalogue>();
  readonly #defaults = new Map<string, SessionDefaults>();
  readonly #follower: Follower;
  /** Absent while history is first replayed, which indexes nothing. */
  #firstIndex: Promise<unknown> | undefined;

  static async start(platform: Platform, vectorProvider: VectorProvider): Promise<LiveIndex> {
    const live = new LiveIndex(platform, vectorProvider);
    await live.#follower.catchUp();
    const catalogues = [...live.#catalogues.values()];
    live.#firstIndex = Promise.all(catalogues.map((catalogue) => catalogue.indexAll()));
    await live.#firstIndex;
    for (const catalogue of catalogues) vectorProvider.follow(catalogue);
    return live;
  }

  private constructor(platform: Platform, vectorProvider: VectorProvider) {
    this.#vectorProvider = vectorProvider;
    this.#platform = platform;
    metrics.indexSkills.watch({}, () =>
      [...this.#catalogues.values()].reduce((sum, { index }) => sum + index.size, 0),
    );
    this.#follower = platform.events.follow<IndexEvent>({
      name: "selection.index",
      categories: [...CATALOGUE_CATEGORIES, DEFAULTS_CATEGORY],
      apply: (page) => this.#apply(page),
    });
  }

  of(tenant: string): IndexedCatalogue {
    const known = this.#catalogues.get(tenant);
    if (known) return known;
    const created = new IndexedCatalogue(tenant, this.#platform.store.blobs, { searchable: true });
    this.#catalogues.set(tenant, created);
    return created;
  }

  defaultsOf(tenant: string): SessionDefaults {
    return this.#defaults.get(tenant) ?? INITIAL_DEFAULTS;
  }

  /** Waits briefly for the index to reach a log position, and says whether it did. */
  async reach(after: string | undefined): Promise<boolean> {
    if (after === undefined || after <= this.#follower.position) return true;
    const waitMs = this.#follower.isDisconnected ? CUT_OFF_WAIT_MS : CATCH_UP_MS;
    // The follower logs its own failures, and a slightly stale answer is better than none.
    const isCurrent = await within(waitMs, this.#follower.catchUp()).then(
      () => true,
      () => false,
    );
    if (this.#follower.isRewound) throw new LogRewound();
    // `after` may name an event that a restore lost. Reaching the log's end then counts.
    const namesEvent = splitPosition(after).idPrefix !== "";
    return after <= this.#follower.position || (isCurrent && namesEvent);
  }

  /** The tenant's catalogue, once it has reached `after` or the wait for that has ended. */
  async at(tenant: string, after: string | undefined): Promise<IndexedCatalogue> {
    await this.reach(after);
    return this.of(tenant);
  }

  async #apply(page: Recorded<IndexEvent>[]): Promise<void> {
    const byTenant = new Map<string, CatalogueEvent[]>();
    for (const event of page) {
      const { tenant } = event.metadata;
      if (event.type === "SessionDefaultsChanged") {
        this.#defaults.set(tenant, event.data);
      } else if (event.position > (this.of(tenant).catalogue.lastEvent?.position ?? "")) {
        // A page is retried whole if one tenant's part fails, so skip what was already applied.
        const events = byTenant.get(tenant) ?? [];
        byTenant.set(tenant, events);
        events.push(event);
      }
    }

    for (const [tenant, events] of byTenant) {
      if (this.#firstIndex) {
        await this.#firstIndex;
        const indexed = this.of(tenant);
        this.#vectorProvider.follow(indexed);
        await indexed.apply(events);
        if (events.some(({ type }) => type === "SkillVersionPurged")) forgetEncodedTexts();
        this.#vectorProvider.prepare(indexed, newlyGated(indexed, events));
      } else {
        for (const event of events) this.of(tenant).catalogue.apply(event);
      }
    }
  }
}

function newlyGated({ catalogue }: IndexedCatalogue, events: CatalogueEvent[]): Resolved[] {
  return events.flatMap((event) => {
    if (event.type !== "SkillVersioned") return [];
    const skill = catalogue.skills.get(event.data.name);
    const version = skill?.versions[event.data.number - 1];
    return skill && version?.gated ? { skill, version } : [];
  });
}
