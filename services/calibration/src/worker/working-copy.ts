import type { Catalogue, CatalogueEvent, Resolved } from "@skillplane/catalogue";
import { type ContentBlobs, IndexedCatalogue, sourceOf } from "@skillplane/catalogue-index";
import {
  isFromReport,
  isScenarioEvent,
  type Recorded,
  type Scenario,
  type ScenarioEvent,
} from "@skillplane/contracts";
import {
  type LoadedSkill,
  type PlanSource,
  scenarioTexts,
  scorerOf,
  skillTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { type ReadMessages, ScenarioSet } from "../scenarios/scenario-set.ts";
import { type FetchVectors, type VectorKind, WorkingVectors } from "./working-vectors.ts";

export type WorkingCopyEvent = CatalogueEvent | Recorded<ScenarioEvent>;

/** What a task will score besides the `current` versions. */
interface TextsToEncode {
  /** Every scenario of the tenant. Their vectors stay in memory for the next check. */
  allScenarios?: readonly Scenario[];
  /** Some of the stored scenarios. */
  scenarios?: readonly Scenario[];
  versions?: readonly LoadedSkill[];
  /** Texts whose vectors must not be stored: drafts, and messages that are not scenarios. */
  transient?: readonly string[];
}

/**
 * A worker thread's own copy of one tenant's catalogue, index and scenarios. A task may swap
 * versions in to try them, and the swaps are undone when it ends.
 */
export class WorkingCopy {
  readonly scenarios: ScenarioSet;
  readonly #indexed: IndexedCatalogue;
  readonly #vectors: WorkingVectors | undefined;
  /** What the index held under each name that a task has replaced. */
  readonly #replaced = new Map<string, LoadedSkill | undefined>();
  /**
   * Events held until the next task, so that the catalogue is stable during one. Undefined before
   * the first task, so that a tenant with no tasks is never indexed.
   */
  #unapplied: WorkingCopyEvent[] | undefined;
  #isIndexed = false;
  /** The catalogue's last event when its vectors were last brought up to date. */
  #encodedAt: string | null = null;

  /** Without `fetchVectors`, the encoder is off and scoring is by words. */
  constructor(
    tenant: string,
    blobs: ContentBlobs,
    readMessages: ReadMessages,
    fetchVectors: FetchVectors | undefined,
  ) {
    this.#indexed = new IndexedCatalogue(tenant, blobs);
    this.#vectors = fetchVectors && new WorkingVectors(fetchVectors);
    this.scenarios = new ScenarioSet(tenant, this.catalogue.skills, blobs, readMessages);
  }

  get catalogue(): Catalogue {
    return this.#indexed.catalogue;
  }

  get catalogueEvent(): string | null {
    return this.catalogue.lastEvent?.id ?? null;
  }

  /** Knows the texts that `encode` was given. */
  get vectors(): VectorLookup | undefined {
    return this.#vectors?.lookup;
  }

  get scorer(): string {
    return scorerOf(this.vectors);
  }

  apply(event: WorkingCopyEvent): void {
    if (this.#unapplied) {
      this.#unapplied.push(event);
      return;
    }
    this.scenarios.apply(event);
    if (!isScenarioEvent(event)) this.catalogue.apply(event);
  }

  /** Brings the index up to date, runs a task, and undoes what the task replaced. */
  async use<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    await this.#catchUp();
    try {
      return await task();
    } finally {
      this.restore();
      this.#vectors?.endTask();
    }
  }

  /** Gets the vectors of the `current` versions and of what is named. Scoring needs this first. */
  async encode({
    allScenarios,
    scenarios = [],
    versions = [],
    transient = [],
  }: TextsToEncode = {}): Promise<void> {
    const vectors = this.#vectors;
    if (!vectors) return;
    if (this.#encodedAt !== this.catalogueEvent) {
      await vectors.retain("skill", this.#currentVersions().flatMap(skillTexts));
      this.#encodedAt = this.catalogueEvent;
    }
    if (allScenarios) {
      for (const [kind, texts] of textsByKind(allScenarios)) await vectors.retain(kind, texts);
    }
    for (const [kind, texts] of textsByKind(scenarios)) await vectors.loadForTask(texts, kind);
    await vectors.loadForTask(versions.flatMap(skillTexts), "skill");
    await vectors.loadForTask(transient, "transient");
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
    return { ...sourceOf(this.#indexed, substitutes), vectors: this.vectors };
  }

  /** Changes the index itself. Unlike substitutes, this can remove skills, and scales well. */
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

  #currentVersions(): LoadedSkill[] {
    const unreplaced = [...this.skills()].filter(({ name }) => !this.#replaced.has(name));
    return [...unreplaced, ...this.#replaced.values()].filter((skill) => skill !== undefined);
  }

  async #catchUp(): Promise<void> {
    this.#unapplied ??= [];
    if (!this.#isIndexed) await this.#indexed.indexAll();
    this.#isIndexed = true;

    // More may come while content is read, and all must stay if that fails.
    const events = [...this.#unapplied];
    await this.#indexed.apply(events.filter((event) => !isScenarioEvent(event)));
    for (const event of events) this.scenarios.apply(event);
    if (events.some(({ type }) => type === "SkillVersionPurged")) this.#vectors?.clear();
    this.#unapplied.splice(0, events.length);
  }
}

/** A vector can reveal the gist of its text, so that of an end user's message is never stored. */
function textsByKind(scenarios: readonly Scenario[]): [VectorKind, string[]][] {
  return [
    ["scenario", scenarioTexts(scenarios.filter((scenario) => !isFromReport(scenario)))],
    ["transient", scenarioTexts(scenarios.filter(isFromReport))],
  ];
}
