import {
  type Catalogue,
  describeHead,
  type Resolved,
  resolveInVersionSet,
  type VersionSet,
} from "@skillplane/catalogue";
import { exactReference, type Problem, type SkillHead } from "@skillplane/contracts";
import {
  compareNames,
  type LoadedSkill,
  type PlanSource,
  SearchIndex,
  type SkillIndex,
  type View,
} from "@skillplane/selector";
import { resolvedCard } from "./cards.ts";

/** The part of an `IndexedCatalogue` that its version sets read. */
export interface VersionStore {
  readonly catalogue: Catalogue;
  readonly index: SkillIndex<LoadedSkill>;
  inMemory(version: { name: string; ref: string }): LoadedSkill | undefined;
  loadAll(versions: readonly Resolved[]): Promise<LoadedSkill[]>;
}

/**
 * An agent's or a label's versions, ready to be scored. A new one is made whenever the catalogue
 * changes, and takes over the content that the earlier one loaded, to spare the database.
 */
export class IndexedVersionSet {
  readonly versionSet: VersionSet;
  /** The catalogue's last event when this was made. */
  readonly madeAt: string | undefined;
  readonly #store: VersionStore;
  readonly #loaded = new Map<string, LoadedSkill>();
  #overlay: Overlay | undefined;
  #loading: Promise<void> | undefined;
  #source: PlanSource | undefined;
  #search: SearchIndex<SkillHead> | undefined;

  constructor(store: VersionStore, versionSet: VersionSet, earlier: IndexedVersionSet | undefined) {
    this.versionSet = versionSet;
    this.madeAt = store.catalogue.lastEvent?.id;
    this.#store = store;
    if (earlier) this.#overlay = earlier.#overlay;
    for (const [name, { version }] of versionSet.members) {
      const ref = exactReference(name, version.number);
      const inherited = earlier?.inMemory(name);
      const loaded = inherited?.ref === ref ? inherited : store.inMemory({ name, ref });
      if (loaded) this.#loaded.set(name, loaded);
    }
  }

  get unloadedCount(): number {
    return this.versionSet.members.size - this.#loaded.size;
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
    return resolveInVersionSet(this.#store.catalogue.skills, this.versionSet, written);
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
    for (const { skill, version } of this.versionSet.members.values()) {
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
      resolve: (written) => resolvedCard(this.resolve(written)),
    };
  }

  async #loadMissing(): Promise<void> {
    const missing = [...this.versionSet.members.values()].filter(
      ({ skill }) => !this.#loaded.has(skill.name),
    );
    for (const skill of await this.#store.loadAll(missing)) this.#loaded.set(skill.name, skill);
    this.#source = undefined;
  }

  /** Indexing substitutes is the costly part, and most events change none, so it is reused. */
  #view(): View<LoadedSkill> {
    const { index } = this.#store;
    const substitutes = [...this.#loaded.values()].filter(
      ({ name, ref }) => index.get(name)?.ref !== ref,
    );
    const refs = substitutes.map(({ ref }) => ref).join();
    if (this.#overlay?.refs !== refs)
      this.#overlay = { refs, substitutes, view: index.view({ substitutes }) };
    return this.#overlay.view.filter(({ name }) => this.#loaded.has(name));
  }
}

/** The tenant's index, with the set's versions that are not `current` substituted. */
interface Overlay {
  refs: string;
  substitutes: readonly LoadedSkill[];
  view: View<LoadedSkill>;
}
