import { SignIndex } from "../meaning/sign-index.ts";
import { Postings } from "./postings.ts";
import type { IndexedSkill } from "./types.ts";

/** What an index holds. The index writes it, and its views read it. */
export class Shelf<S extends IndexedSkill> {
  readonly postings = new Postings();
  readonly signs = new SignIndex();
  /** By slot. A removed skill leaves a gap, which the next one fills. */
  readonly skills: (S | undefined)[] = [];
  readonly slots = new Map<string, number>();
  /** How many skills have key phrases: with none, a message is not searched for any. */
  skillsWithPhrases = 0;
  /** Likewise, with none of these no word is looked up as one that counts against a skill. */
  skillsWithCounterExamples = 0;
  /** Goes up with every change, so that a view knows when to look again. */
  revision = 0;
  #scores = new Float64Array(0);

  get(name: string): S | undefined {
    const slot = this.slots.get(name);
    return slot === undefined ? undefined : this.skills[slot];
  }

  /** The one buffer that every ranking of this index uses in turn, zeroed. */
  blankScores(length: number): Float64Array {
    if (this.#scores.length < length) this.#scores = new Float64Array(2 * length);
    return this.#scores.subarray(0, length).fill(0);
  }
}
