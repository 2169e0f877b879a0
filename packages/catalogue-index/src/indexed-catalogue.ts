import { setImmediate as nextTurn } from "node:timers/promises";
import {
  Catalogue,
  type CatalogueEvent,
  describeHead,
  labelledVersion,
  purgedRefusal,
  type Resolved,
  type Skill,
} from "@skillplane/catalogue";
import { CURRENT, exactReference, type SkillHead } from "@skillplane/contracts";
import { type Blobs, batches, MissingBlobs, PurgedBlobs } from "@skillplane/event-store";
import { compareNames, type LoadedSkill, SearchIndex, SkillIndex } from "@skillplane/selector";
import { SKILL_MD } from "@skillplane/skill-format";
import { LRUCache } from "lru-cache";
import { cardOf } from "./cards.ts";
import { VersionSetCache } from "./version-set-cache.ts";

const FETCH_LIMITS = { maxItems: 200, weight: { max: 512 * 1024, weigh: contentBytesOf } };
const INDEXING_SLICE_MS = 2;
const OTHER_VERSIONS_CHARACTERS = 16_000_000;

export type ContentBlobs = Pick<Blobs, "withBytes">;

/** The versions that entered the index, and those that left it. */
export interface IndexChange {
  added: readonly LoadedSkill[];
  removed: readonly LoadedSkill[];
}

/** One tenant's catalogue, with each active skill's `current` version ready to be scored. */
export class IndexedCatalogue {
  readonly catalogue = new Catalogue();
  readonly index = new SkillIndex<LoadedSkill>();
  /** Unlike `index`, it also holds the skills that are archived or have no `current` version. */
  readonly search = new SearchIndex<SkillHead>();
  readonly versionSets: VersionSetCache = new VersionSetCache(this);
  readonly tenant: string;
  readonly #blobs: ContentBlobs;
  readonly #searchable: boolean;
  readonly #otherVersions = new LRUCache<string, LoadedSkill>({
    maxSize: OTHER_VERSIONS_CHARACTERS,
    sizeCalculation: ({ content, summary }) => content.length + summary.length,
  });
  readonly #listeners: ((change: IndexChange) => void)[] = [];
  #byName: LoadedSkill[] | undefined;

  /** Unless it is `searchable`, `search` stays empty. */
  constructor(tenant: string, blobs: ContentBlobs, { searchable = false } = {}) {
    this.tenant = tenant;
    this.#blobs = blobs;
    this.#searchable = searchable;
  }

  /** The listener is called as the index changes, before any selection can see the change. */
  onReindex(listener: (change: IndexChange) => void): void {
    this.#listeners.push(listener);
  }

  /** Does the slow work first, so that the catalogue and the index change in the same tick. */
  async apply(events: readonly CatalogueEvent[]): Promise<void> {
    const changed = this.catalogue.preview(events);
    const loaded = await this.#loadUnindexed(changed);
    await inSlices(loaded, (skill) => this.index.prepare(skill));
    for (const event of events) this.catalogue.apply(event);
    this.#reindex(changed, loaded);
    for (const { type, data } of events) {
      if (type !== "SkillVersionPurged") continue;
      this.#otherVersions.delete(exactReference(data.name, data.number));
      this.versionSets.clear();
    }
  }

  /** Indexes a catalogue whose events were applied directly, reading no superseded content. */
  async indexAll(): Promise<void> {
    for (const batch of batches([...this.catalogue.skills.values()], FETCH_LIMITS)) {
      const loaded = await this.#loadUnindexed(batch);
      await inSlices(batch, (skill) => {
        const own = loaded.filter(({ name }) => name === skill.name);
        this.#reindex([skill], own);
      });
    }
  }

  byName(): readonly LoadedSkill[] {
    this.#byName ??= [...this.index.values()].sort(compareNames);
    return this.#byName;
  }

  /** A version's content, if it is in memory. */
  inMemory({ name, ref }: { name: string; ref: string }): LoadedSkill | undefined {
    const current = this.index.get(name);
    return current?.ref === ref ? current : this.#otherVersions.get(ref);
  }

  async load(resolved: Resolved): Promise<LoadedSkill> {
    return this.inMemory(cardOf(resolved)) ?? ((await this.loadAll([resolved]))[0] as LoadedSkill);
  }

  async loadAll(versions: readonly Resolved[]): Promise<LoadedSkill[]> {
    const refusal = versions.map(purgedRefusal).find(Boolean);
    if (refusal) throw refusal;
    const loaded = await this.#fetch(versions);
    for (const skill of loaded) this.#otherVersions.set(skill.ref, skill);
    return loaded;
  }

  #loadUnindexed(skills: readonly Skill[]): Promise<LoadedSkill[]> {
    const wanted = skills.flatMap((skill) => {
      const version = labelledVersion(skill, CURRENT);
      if (!version || skill.archived) return [];
      if (this.index.get(skill.name)?.ref === exactReference(skill.name, version.number)) return [];
      return { skill, version };
    });
    return this.#fetchPresent(wanted);
  }

  /**
   * Leaves out versions whose content is gone, so that one skill cannot stop every tenant's
   * selections. It may have been purged by an event not yet read, or lost when the database was
   * restored to an earlier state than its log, which `doctor` reports.
   */
  async #fetchPresent(versions: readonly Resolved[]): Promise<LoadedSkill[]> {
    try {
      return await this.#fetch(versions);
    } catch (error) {
      if (!(error instanceof MissingBlobs || error instanceof PurgedBlobs)) throw error;
      const lost = new Set(error.digests);
      return this.#fetchPresent(versions.filter(({ version }) => !lost.has(version.contentDigest)));
    }
  }

  async #fetch(versions: readonly Resolved[]): Promise<LoadedSkill[]> {
    const wanted = versions.map((resolved) => ({
      card: cardOf(resolved),
      digest: resolved.version.contentDigest,
    }));
    const fetched = await this.#blobs.withBytes(this.tenant, wanted);
    return fetched.map(({ card, bytes }) => ({ ...card, content: bytes.toString() }));
  }

  #reindex(changed: readonly Skill[], loaded: readonly LoadedSkill[]): void {
    const removed: LoadedSkill[] = [];
    for (const skill of loaded) {
      // A session may still be carrying the version that this one replaces.
      const replaced = this.index.get(skill.name);
      if (replaced) {
        this.#otherVersions.set(replaced.ref, replaced);
        removed.push(replaced);
      }
      this.index.put(skill);
    }
    for (const skill of changed) {
      const current = skill.archived ? undefined : labelledVersion(skill, CURRENT);
      const indexed = this.index.get(skill.name);
      if (!current || indexed?.ref !== exactReference(skill.name, current.number)) {
        if (indexed) removed.push(indexed);
        this.index.remove(skill.name);
      }
      if (!this.#searchable) continue;
      const head = describeHead(skill);
      if (head.version.purged) this.search.remove(skill.name);
      else this.search.put(head);
    }
    this.#byName = undefined;
    for (const listener of this.#listeners) listener({ added: loaded, removed });
  }
}

/** Works through the items in short slices, between which other requests are served. */
async function inSlices<Item>(items: readonly Item[], work: (item: Item) => void): Promise<void> {
  let sliceStart = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - sliceStart < INDEXING_SLICE_MS) continue;
    await nextTurn();
    sliceStart = performance.now();
  }
}

function contentBytesOf(skill: Skill): number {
  return labelledVersion(skill, CURRENT)?.files.find(({ path }) => path === SKILL_MD)?.size ?? 0;
}
