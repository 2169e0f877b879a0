import type { Catalogue, CatalogueEvent, Resolved } from "@skillplane/catalogue";
import { type ContentBlobs, IndexedCatalogue, sourceOf } from "@skillplane/catalogue-index";
import type { Recorded, ScenarioEvent } from "@skillplane/contracts";
import type { LoadedSkill, PlanSource } from "@skillplane/selector";
import { ScenarioSet } from "../scenarios/scenario-set.ts";

export type BenchEvent = CatalogueEvent | Recorded<ScenarioEvent>;

/** One tenant's catalogue and scenarios in a lab, indexed as the selection service does it. */
export class Bench {
  readonly scenarios: ScenarioSet;
  readonly #indexed: IndexedCatalogue;
  /** What the index held under each name that a task has replaced. */
  readonly #replaced = new Map<string, LoadedSkill | undefined>();
  /** Absent until the first task, so that a tenant that has none is never indexed. */
  #unindexed: CatalogueEvent[] | undefined;

  constructor(tenant: string, blobs: ContentBlobs) {
    this.#indexed = new IndexedCatalogue(tenant, blobs);
    this.scenarios = new ScenarioSet(tenant, blobs);
  }

  get catalogue(): Catalogue {
    return this.#indexed.catalogue;
  }

  get catalogueEvent(): string | null {
    return this.catalogue.lastEvent?.id ?? null;
  }

  apply(event: BenchEvent): void {
    if (event.type === "ScenariosAdded" || event.type === "ScenarioRemoved") {
      this.scenarios.apply(event);
    } else if (this.#unindexed) {
      this.#unindexed.push(event);
    } else {
      this.catalogue.apply(event);
    }
  }

  /** Brings the index up to date, runs a task, and undoes what the task replaced. */
  async use<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    await (this.#unindexed ? this.#indexed.apply(this.#unindexed) : this.#indexed.indexAll());
    this.#unindexed = [];
    try {
      return await task();
    } finally {
      this.restore();
    }
  }

  skills(): Iterable<LoadedSkill> {
    return this.#indexed.index.values();
  }

  get(name: string): LoadedSkill | undefined {
    return this.#indexed.index.get(name);
  }

  load(resolved: Resolved): Promise<LoadedSkill> {
    return this.#indexed.load(resolved);
  }

  loadAll(versions: readonly Resolved[]): Promise<LoadedSkill[]> {
    return this.#indexed.loadAll(versions);
  }

  source(substitutes: readonly LoadedSkill[] = []): PlanSource {
    return sourceOf(this.#indexed, substitutes);
  }

  /** Unlike a substitute, this can take a skill away, and thousands slow no selection down. */
  replace(name: string, skill: LoadedSkill | undefined): void {
    if (!this.#replaced.has(name)) this.#replaced.set(name, this.get(name));
    if (skill === this.get(name)) return;
    if (skill) this.#indexed.index.put(skill);
    else this.#indexed.index.remove(name);
  }

  restore(): void {
    for (const [name, original] of this.#replaced) this.replace(name, original);
    this.#replaced.clear();
  }
}
