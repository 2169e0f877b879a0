import type { Vector } from "../meaning/vectors.ts";
import {
  FULL_STRENGTH,
  HIT_BITS,
  HIT_MASK,
  type Hit,
  isProminent,
  penaltyFactorOf,
  strengthOf,
} from "./hit.ts";
import { hitAt, type PostingList } from "./postings.ts";
import type { Segment } from "./segment.ts";
import type { IndexedSkill } from "./types.ts";

/** One term's posting lists in both segments, with counts that leave out replaced skills. */
export interface TermPostings {
  documentFrequency: number;
  /** How many of those skills have the term outside their content. */
  prominent: number;
  indexed: PostingList | undefined;
  substitutes: PostingList | undefined;
}

/** About how many entries can be scanned in the time that one is looked up. */
const LOOKUP_COST = 16;

/**
 * Reads two segments as one index: a catalogue's skills, and substitutes that replace or add to
 * them. Substitutes take the slots after the base's. It is valid until the base changes.
 */
export class OverlayIndex<S extends IndexedSkill> {
  readonly revision: number;
  readonly size: number;
  readonly hasPhrases: boolean;
  readonly hasGlossary: boolean;
  readonly hasCounterExamples: boolean;
  readonly #base: Segment<S>;
  readonly #substitutes: Segment<S>;
  readonly #firstSubstitute: number;
  /** The slots of the skills that substitutes replace, as a list and as a flag by slot. */
  readonly #replaced: number[];
  readonly #isReplaced: Uint8Array;

  constructor(base: Segment<S>, substitutes: Segment<S>) {
    this.#base = base;
    this.#substitutes = substitutes;
    this.#firstSubstitute = base.skills.length;
    this.#replaced = [...substitutes.slots.keys()].flatMap((name) => base.slots.get(name) ?? []);
    this.#isReplaced = new Uint8Array(this.#replaced.length > 0 ? base.skills.length : 0);
    for (const slot of this.#replaced) this.#isReplaced[slot] = 1;
    this.revision = base.revision;
    this.size = base.slots.size + substitutes.slots.size - this.#replaced.length;
    this.hasPhrases = base.skillsWithPhrases > 0 || substitutes.skillsWithPhrases > 0;
    this.hasGlossary = base.skillsWithGlossary > 0 || substitutes.skillsWithGlossary > 0;
    this.hasCounterExamples =
      base.skillsWithCounterExamples > 0 || substitutes.skillsWithCounterExamples > 0;
  }

  slotOf(name: string): number | undefined {
    const place = this.#substitutes.slots.get(name);
    return place === undefined ? this.#base.slots.get(name) : this.#firstSubstitute + place;
  }

  skillAt(slot: number): S | undefined {
    const place = slot - this.#firstSubstitute;
    if (place >= 0) return this.#substitutes.skills[place];
    const isReplaced = this.#replaced.length > 0 && this.#isReplaced[slot] === 1;
    return isReplaced ? undefined : this.#base.skills[slot];
  }

  /** Undefined when no skill has the term. */
  postingsOf(term: string): TermPostings | undefined {
    const indexed = this.#base.postings.get(term);
    const substitutes = this.#substitutes.postings.get(term);
    if (!indexed && !substitutes) return undefined;
    const postings = {
      documentFrequency: (indexed?.entries.length ?? 0) + (substitutes?.entries.length ?? 0),
      prominent: (indexed?.prominent ?? 0) + (substitutes?.prominent ?? 0),
      indexed,
      substitutes,
    };
    if (indexed) this.#discountReplaced(postings, indexed);
    return postings.documentFrequency > 0 ? postings : undefined;
  }

  /** The skills that have a term, if its hit there `counts`. */
  skillsWith(term: string, counts?: (hit: Hit) => boolean): S[] {
    return this.slotsWith(this.postingsOf(term), counts).map((slot) => this.skillAt(slot) as S);
  }

  slotsWith(
    postings: TermPostings | undefined,
    counts: (hit: Hit) => boolean = () => true,
  ): number[] {
    if (!postings) return [];
    const slotsIn = (list: PostingList | undefined, firstSlot: number): number[] =>
      (list?.entries ?? [])
        .filter((entry) => counts(entry & HIT_MASK))
        .map((entry) => firstSlot + (entry >> HIT_BITS))
        .filter((slot) => this.skillAt(slot));
    return [
      ...slotsIn(postings.indexed, 0),
      ...slotsIn(postings.substitutes, this.#firstSubstitute),
    ];
  }

  hit(postings: TermPostings | undefined, slot: number): Hit | undefined {
    const place = slot - this.#firstSubstitute;
    return place < 0 ? hitAt(postings?.indexed, slot) : hitAt(postings?.substitutes, place);
  }

  /** This may include a spelling that only a replaced skill has. */
  spellingsNear(word: string): [spelling: string, typos: number][] {
    return [this.#base, this.#substitutes].flatMap(({ postings }) =>
      postings.dictionary.near(word),
    );
  }

  /** Every skill's word score, by slot: the sum of each term's weight times its strength there. */
  sum(terms: readonly { postings: TermPostings; weight: number }[]): Float64Array {
    const sums = this.#base.blankScores(this.#firstSubstitute + this.#substitutes.skills.length);
    const substituteSums = sums.subarray(this.#firstSubstitute);
    for (const { postings, weight } of terms) {
      const perStrength = weight / FULL_STRENGTH;
      addEntries(sums, postings.indexed?.entries ?? [], perStrength);
      addEntries(substituteSums, postings.substitutes?.entries ?? [], perStrength);
    }
    for (const slot of this.#replaced) sums[slot] = 0;
    return sums;
  }

  /** Applies one penalty term to the word scores of the skills that have it. */
  penalise(sums: Float64Array, postings: TermPostings): void {
    penaliseEntries(sums, postings.indexed);
    penaliseEntries(sums.subarray(this.#firstSubstitute), postings.substitutes);
  }

  /**
   * By slot, the Hamming distance from `signs` to each skill's vector. `vectorAt` supplies the
   * vectors that are not indexed yet. Where it has none, that slot's distance is meaningless.
   */
  signDistances(signs: Int32Array, vectorAt: (slot: number) => Vector | undefined): Uint16Array {
    const first = this.#firstSubstitute;
    const distances = new Uint16Array(first + this.#substitutes.skills.length);
    for (const [index, start, end] of [
      [this.#base.signs, 0, first],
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

  #discountReplaced(postings: TermPostings, list: PostingList): void {
    if (this.#replaced.length * LOOKUP_COST < list.entries.length) {
      for (const slot of this.#replaced) discount(postings, hitAt(list, slot));
      return;
    }
    for (const entry of list.entries) {
      if (this.#isReplaced[entry >> HIT_BITS]) discount(postings, entry & HIT_MASK);
    }
  }
}

function discount(postings: TermPostings, hit: Hit | undefined): void {
  if (hit === undefined) return;
  postings.documentFrequency--;
  if (isProminent(hit)) postings.prominent--;
}

function penaliseEntries(sums: Float64Array, list: PostingList | undefined): void {
  for (const entry of list?.entries ?? []) {
    const slot = entry >> HIT_BITS;
    sums[slot] = (sums[slot] ?? 0) * penaltyFactorOf(entry);
  }
}

/** The loop in which a selection spends most of its time. */
function addEntries(sums: Float64Array, entries: readonly number[], perStrength: number): void {
  for (let position = 0; position < entries.length; position++) {
    const entry = entries[position] ?? 0;
    const slot = entry >> HIT_BITS;
    sums[slot] = (sums[slot] ?? 0) + perStrength * strengthOf(entry);
  }
}
