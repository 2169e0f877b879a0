import { describeHead, type Lineup, type Resolved, resolveInLineup } from "@skillplane/catalogue";
import { exactReference, Problem, type SkillHead } from "@skillplane/contracts";
import {
  compareNames,
  type LoadedSkill,
  type PlanSource,
  SearchIndex,
  type View,
} from "@skillplane/selector";
import { cardOf } from "./cards.ts";
import type { IndexedCatalogue } from "./indexed-catalogue.ts";

/**
 * An agent's or a label's versions at one position of the catalogue, ready to be scored. It holds
 * on to their content, and hands that to its successor, so the database is read once for each.
 */
export class IndexedLineup {
  readonly lineup: Lineup;
  /** The catalogue's last event when this was made. */
  readonly madeAt: string | undefined;
  readonly #indexed: IndexedCatalogue;
  readonly #loaded = new Map<string, LoadedSkill>();
  #overlay: Overlay | undefined;
  #loading: Promise<void> | undefined;
  #source: PlanSource | undefined;
  #search: SearchIndex<SkillHead> | undefined;

  constructor(indexed: IndexedCatalogue, lineup: Lineup, earlier: IndexedLineup | undefined) {
    this.lineup = lineup;
    this.madeAt = indexed.catalogue.lastEvent?.id;
    this.#indexed = indexed;
    if (earlier) this.#overlay = earlier.#overlay;
    for (const [name, { version }] of lineup.members) {
      const ref = exactReference(name, version.number);
      const held = earlier?.inMemory(name);
      const loaded = held?.ref === ref ? held : indexed.inMemory({ name, ref });
      if (loaded) this.#loaded.set(name, loaded);
    }
  }

  get unloadedCount(): number {
    return this.lineup.members.size - this.#loaded.size;
  }

  /** Reads the content that is not yet in memory. Callers at the same time share one read. */
  load(): Promise<void> {
    this.#loading ??= this.#loadMissing().finally(() => {
      this.#loading = undefined;
    });
    return this.#loading;
  }

  inMemory(name: string): LoadedSkill | undefined {
    return this.#loaded.get(name);
  }

  resolve(written: string): Resolved | Problem {
    return resolveInLineup(this.#indexed.catalogue.skills, this.lineup, written);
  }

  get source(): PlanSource {
    this.#source ??= this.#createSource();
    return this.#source;
  }

  /** The versions in `source` that are not current. */
  get substitutes(): readonly LoadedSkill[] {
    // Making the source is what brings the overlay up to date.
    this.#source ??= this.#createSource();
    return this.#overlay?.substitutes ?? [];
  }

  get search(): SearchIndex<SkillHead> {
    if (this.#search) return this.#search;
    this.#search = new SearchIndex();
    for (const { skill, version } of this.lineup.members.values()) {
      this.#search.put(describeHead(skill, version));
    }
    return this.#search;
  }

  #createSource(): PlanSource {
    let byName: LoadedSkill[] | undefined;
    return {
      view: this.#view(),
      byName: () => {
        byName ??= [...this.#loaded.values()].sort(compareNames);
        return byName;
      },
      resolve: (written) => {
        const resolved = this.resolve(written);
        return resolved instanceof Problem ? resolved : cardOf(resolved);
      },
    };
  }

  async #loadMissing(): Promise<void> {
    const missing = [...this.lineup.members.values()].filter(
      ({ skill }) => !this.#loaded.has(skill.name),
    );
    for (const skill of await this.#indexed.loadAll(missing)) this.#loaded.set(skill.name, skill);
    this.#source = undefined;
  }

  /** Indexing substitutes is the costly part, and most events change none, so it is reused. */
  #view(): View<LoadedSkill> {
    const { index } = this.#indexed;
    const substitutes = [...this.#loaded.values()].filter(
      ({ name, ref }) => index.get(name)?.ref !== ref,
    );
    const refs = substitutes.map(({ ref }) => ref).join();
    if (this.#overlay?.refs !== refs)
      this.#overlay = { refs, substitutes, view: index.view({ substitutes }) };
    return this.#overlay.view.filter(({ name }) => this.#loaded.has(name));
  }
}

/** The tenant's index with a lineup's other versions laid over it. */
interface Overlay {
  refs: string;
  substitutes: readonly LoadedSkill[];
  view: View<LoadedSkill>;
}
