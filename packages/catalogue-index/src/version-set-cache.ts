import {
  agentVersionSet,
  labelVersionSet,
  resolveAgent,
  type VersionSet,
} from "@skillplane/catalogue";
import { exactReference, orRefuse } from "@skillplane/contracts";
import { LRUCache } from "lru-cache";
import { IndexedVersionSet, type VersionStore } from "./indexed-version-set.ts";

const CACHED_SETS = 1000;

export interface AgentOrLabel {
  agent?: string | undefined;
  label?: string | undefined;
}

/** Caches one tenant's recently used version sets. Each is rebuilt when the catalogue changes. */
export class VersionSetCache {
  readonly #store: VersionStore;
  readonly #cache = new LRUCache<string, IndexedVersionSet>({
    // Not `max`, which would allocate every slot for every tenant.
    maxSize: CACHED_SETS,
    sizeCalculation: () => 1,
  });

  constructor(store: VersionStore) {
    this.#store = store;
  }

  /** Undefined when the request names neither an agent nor a label. */
  of({ agent, label }: AgentOrLabel): IndexedVersionSet | undefined {
    const { agents, skills } = this.#store.catalogue;
    if (agent !== undefined) {
      const version = orRefuse(resolveAgent(agents, agent));
      const key = exactReference(version.name, version.number);
      return this.#current(key, () => agentVersionSet(skills, version));
    }
    return label === undefined
      ? undefined
      : this.#current(label, () => labelVersionSet(skills, label));
  }

  /** Drops every set, and with them the content that they keep in memory. */
  clear(): void {
    this.#cache.clear();
  }

  #current(key: string, build: () => VersionSet): IndexedVersionSet {
    const earlier = this.#cache.get(key);
    if (earlier && earlier.madeAt === this.#store.catalogue.lastEvent?.id) return earlier;
    const made = new IndexedVersionSet(this.#store, build(), earlier);
    this.#cache.set(key, made);
    return made;
  }
}
