import type { Vector } from "../meaning/vectors.ts";
import {
  FULL_STRENGTH,
  HIT_BITS,
  HIT_MASK,
  type Hit,
  isProminent,
  keptBy,
  strengthOf,
} from "./hit.ts";
import { hitAt, type PostingList } from "./postings.ts";
import type { Shelf } from "./shelf.ts";
import type { Substitutes } from "./substitutes.ts";
import type { IndexedSkill } from "./types.ts";

/** The skills that hold one term. */
export interface Holders {
  count: number;
  /** How many of them hold it outside their content. */
  prominent: number;
  indexed: PostingList | undefined;
  substitutes: PostingList | undefined;
}

/** About how many entries can be scanned in the time that one is looked up. */
const LOOKUP_COST = 16;

/** A shelf at one revision, with substitutes laid over it in the slots after its own. */
export class Scope<S extends IndexedSkill> {
  readonly revision: number;
  readonly size: number;
  readonly hasPhrases: boolean;
  readonly hasCounterExamples: boolean;
  readonly #shelf: Shelf<S>;
  readonly #substitutes: Substitutes<S>;
  readonly #firstSubstitute: number;
  /** The slots of the skills that substitutes replace, as a list and as a flag by slot. */
  readonly #replaced: number[];
  readonly #isReplaced: Uint8Array;

  constructor(shelf: Shelf<S>, substitutes: Substitutes<S>) {
    this.#shelf = shelf;
    this.#substitutes = substitutes;
    this.#firstSubstitute = shelf.skills.length;
    this.#replaced = substitutes.skills.flatMap(({ name }) => shelf.slots.get(name) ?? []);
    this.#isReplaced = new Uint8Array(this.#replaced.length > 0 ? shelf.skills.length : 0);
    for (const slot of this.#replaced) this.#isReplaced[slot] = 1;
    this.revision = shelf.revision;
    this.size = shelf.slots.size + substitutes.skills.length - this.#replaced.length;
    this.hasPhrases = shelf.skillsWithPhrases > 0 || substitutes.hasPhrases;
    this.hasCounterExamples = shelf.skillsWithCounterExamples > 0 || substitutes.hasCounterExamples;
  }

  slotOf(name: string): number | undefined {
    const place = this.#substitutes.places.get(name);
    return place === undefined ? this.#shelf.slots.get(name) : this.#firstSubstitute + place;
  }

  skillAt(slot: number): S | undefined {
    const place = slot - this.#firstSubstitute;
    if (place >= 0) return this.#substitutes.skills[place];
    const isReplaced = this.#replaced.length > 0 && this.#isReplaced[slot] === 1;
    return isReplaced ? undefined : this.#shelf.skills[slot];
  }

  /** Undefined when no skill holds the term. */
  holdersOf(term: string): Holders | undefined {
    const indexed = this.#shelf.postings.get(term);
    const substitutes = this.#substitutes.postings.get(term);
    if (!indexed && !substitutes) return undefined;
    const holders = {
      count: (indexed?.entries.length ?? 0) + (substitutes?.entries.length ?? 0),
      prominent: (indexed?.prominent ?? 0) + (substitutes?.prominent ?? 0),
      indexed,
      substitutes,
    };
    if (indexed) this.#discountReplaced(holders, indexed);
    return holders.count > 0 ? holders : undefined;
  }

  hit(holders: Holders | undefined, slot: number): Hit | undefined {
    const place = slot - this.#firstSubstitute;
    return place < 0 ? hitAt(holders?.indexed, slot) : hitAt(holders?.substitutes, place);
  }

  /** This may include a spelling that only a replaced skill has. */
  spellingsNear(word: string): [spelling: string, typos: number][] {
    return [this.#shelf, this.#substitutes].flatMap(({ postings }) =>
      postings.dictionary.near(word),
    );
  }

  /** By slot, the sum over the terms of each one's worth times the skill's strength in it. */
  sum(terms: readonly { holders: Holders; worth: number }[]): Float64Array {
    const sums = this.#shelf.blankScores(this.#firstSubstitute + this.#substitutes.skills.length);
    const substituteSums = sums.subarray(this.#firstSubstitute);
    for (const { holders, worth } of terms) {
      const step = worth / FULL_STRENGTH;
      addEntries(sums, holders.indexed?.entries ?? [], step);
      addEntries(substituteSums, holders.substitutes?.entries ?? [], step);
    }
    for (const slot of this.#replaced) sums[slot] = 0;
    return sums;
  }

  /** Takes from the sum of each skill that holds the term as great a share as its strength. */
  weaken(sums: Float64Array, holders: Holders): void {
    weakenEntries(sums, holders.indexed);
    weakenEntries(sums.subarray(this.#firstSubstitute), holders.substitutes);
  }

  /**
   * By slot, in how many signs a skill's vector differs from these. `vectorAt` is asked for those
   * that are not indexed yet. Where it gives none, the distance means nothing.
   */
  signDistances(signs: Int32Array, vectorAt: (slot: number) => Vector | undefined): Uint16Array {
    const first = this.#firstSubstitute;
    const distances = new Uint16Array(first + this.#substitutes.skills.length);
    for (const [index, start, end] of [
      [this.#shelf.signs, 0, first],
      [this.#substitutes.signs, first, distances.length],
    ] as const) {
      for (const place of index.stale) {
        const vector = vectorAt(start + place);
        if (vector) index.set(place, vector);
      }
      index.measure(signs, distances.subarray(start, end));
    }
    return distances;
  }

  #discountReplaced(holders: Holders, list: PostingList): void {
    if (this.#replaced.length * LOOKUP_COST < list.entries.length) {
      for (const slot of this.#replaced) discount(holders, hitAt(list, slot));
      return;
    }
    for (const entry of list.entries) {
      if (this.#isReplaced[entry >> HIT_BITS]) discount(holders, entry & HIT_MASK);
    }
  }
}

function discount(holders: Holders, hit: Hit | undefined): void {
  if (hit === undefined) return;
  holders.count--;
  if (isProminent(hit)) holders.prominent--;
}

function weakenEntries(sums: Float64Array, list: PostingList | undefined): void {
  for (const entry of list?.entries ?? []) {
    const slot = entry >> HIT_BITS;
    sums[slot] = (sums[slot] ?? 0) * keptBy(entry);
  }
}

/** The loop in which a selection spends most of its time. */
function addEntries(sums: Float64Array, entries: readonly number[], step: number): void {
  for (let position = 0; position < entries.length; position++) {
    const entry = entries[position] ?? 0;
    const slot = entry >> HIT_BITS;
    sums[slot] = (sums[slot] ?? 0) + step * strengthOf(entry);
  }
}
