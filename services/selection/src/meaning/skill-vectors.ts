import { setImmediate as nextTurn } from "node:timers/promises";
import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import type { LoadedSkill, Vector } from "@skillplane/selector";
import { VectorPool } from "./vector-pool.ts";

export interface VectorSupply {
  /** Every text's vector, from the cache or else from the encoder. */
  fetch(texts: string[]): Promise<ReadonlyMap<string, Vector>>;
  /** Called for the first of a run of failures. */
  onFailure(error: unknown): void;
}

/** The vectors of one catalogue's skills. They are fetched in the background as its index changes. */
export class SkillVectors {
  readonly #supply: VectorSupply;
  readonly #pool = new VectorPool();
  /** The skills of the index that have no vectors yet. */
  readonly #pending: Set<LoadedSkill>;
  /** Lists of substitutes whose vectors are all known to be here, so that each is checked once. */
  readonly #complete = new WeakSet<readonly LoadedSkill[]>();
  readonly #fetchingSubstitutes = new Map<LoadedSkill, Promise<boolean>>();
  #fetchingIndex: Promise<boolean> | undefined;
  #pendingSince = performance.now();
  #isFailing = false;

  constructor(indexed: IndexedCatalogue, supply: VectorSupply) {
    this.#supply = supply;
    this.#pending = new Set(indexed.index.values());
    indexed.onReindex(({ added, removed }) => {
      if (this.#pending.size === 0) this.#pendingSince = performance.now();
      for (const skill of removed) this.#pending.delete(skill);
      for (const skill of added) this.#pending.add(skill);
      void this.fetch();
    });
  }

  /** How many skills of the index are waiting for their vectors. */
  get pendingCount(): number {
    return this.#pending.size;
  }

  /** For how long some skill of the index has been waiting, without a break. */
  get pendingMs(): number {
    return this.#pending.size > 0 ? performance.now() - this.#pendingSince : 0;
  }

  get(text: string): Vector | undefined {
    return this.#pool.get(text);
  }

  /** Whether the whole index, and these versions beside it, have their vectors at this moment. */
  isReady(substitutes: readonly LoadedSkill[]): boolean {
    if (this.#pending.size > 0) return false;
    if (this.#complete.has(substitutes)) return true;
    if (!substitutes.every((skill) => this.#pool.has(skill))) return false;
    this.#complete.add(substitutes);
    return true;
  }

  /** Gets what `isReady` lacks, and says whether that went well. Callers share the work. */
  async fetch(substitutes: readonly LoadedSkill[] = []): Promise<boolean> {
    if (this.#pending.size > 0) this.#fetchingIndex ??= this.#fetchIndex();
    const outcomes = await Promise.all([
      this.#fetchingIndex,
      ...this.#fetchSubstitutes(substitutes),
    ]);
    return !outcomes.includes(false);
  }

  async #fetchIndex(): Promise<boolean> {
    try {
      // Yields first, so that the log's follower, which calls this, is not held up.
      await nextTurn();
      while (this.#pending.size > 0) {
        const skills = [...this.#pending];
        if (!(await this.#add(skills))) return false;
        for (const skill of skills) this.#pending.delete(skill);
      }
      return true;
    } finally {
      this.#fetchingIndex = undefined;
    }
  }

  #fetchSubstitutes(substitutes: readonly LoadedSkill[]): Set<Promise<boolean> | undefined> {
    const fetching = this.#fetchingSubstitutes;
    const missing = substitutes.filter((skill) => !this.#pool.has(skill));
    const unasked = missing.filter((skill) => !fetching.has(skill));
    if (unasked.length > 0) {
      const work = this.#add(unasked).finally(() => {
        for (const skill of unasked) fetching.delete(skill);
      });
      for (const skill of unasked) fetching.set(skill, work);
    }
    return new Set(missing.map((skill) => fetching.get(skill)));
  }

  async #add(skills: readonly LoadedSkill[]): Promise<boolean> {
    try {
      await this.#pool.add(skills, this.#supply.fetch);
      this.#isFailing = false;
      return true;
    } catch (error) {
      if (!this.#isFailing) this.#supply.onFailure(error);
      this.#isFailing = true;
      return false;
    }
  }
}
