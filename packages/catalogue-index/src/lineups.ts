import { agentLineup, type Lineup, labelLineup, resolveAgent } from "@skillplane/catalogue";
import { exactReference, orRefuse } from "@skillplane/contracts";
import { LRUCache } from "lru-cache";
import type { IndexedCatalogue } from "./indexed-catalogue.ts";
import { IndexedLineup } from "./indexed-lineup.ts";

const KEPT_LINEUPS = 1000;

export interface Narrowing {
  agent?: string | undefined;
  label?: string | undefined;
}

/** One tenant's lineups in recent use. Each is made anew only once the catalogue has moved. */
export class Lineups {
  readonly #indexed: IndexedCatalogue;
  readonly #kept = new LRUCache<string, IndexedLineup>({
    // Not `max`, which would allocate every slot for every tenant.
    maxSize: KEPT_LINEUPS,
    sizeCalculation: () => 1,
  });

  constructor(indexed: IndexedCatalogue) {
    this.#indexed = indexed;
  }

  /** Undefined when the request names neither an agent nor a label. */
  of({ agent, label }: Narrowing): IndexedLineup | undefined {
    const { agents, skills } = this.#indexed.catalogue;
    if (agent !== undefined) {
      const version = orRefuse(resolveAgent(agents, agent));
      const key = exactReference(version.name, version.number);
      return this.#current(key, () => agentLineup(skills, version));
    }
    return label === undefined ? undefined : this.#current(label, () => labelLineup(skills, label));
  }

  /** Lets go of every lineup, and so of the content that they hold. */
  clear(): void {
    this.#kept.clear();
  }

  #current(key: string, lineUp: () => Lineup): IndexedLineup {
    const earlier = this.#kept.get(key);
    if (earlier && earlier.madeAt === this.#indexed.catalogue.lastEvent?.id) return earlier;
    const made = new IndexedLineup(this.#indexed, lineUp(), earlier);
    this.#kept.set(key, made);
    return made;
  }
}
