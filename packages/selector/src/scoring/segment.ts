import { SignIndex } from "../meaning/sign-index.ts";
import type { TermHit } from "./hit.ts";
import { indexTermsOf } from "./index-terms.ts";
import { Postings } from "./postings.ts";
import type { IndexedSkill } from "./types.ts";

/** Indexed skills. A `SkillIndex` has one segment, and each view another for its substitutes. */
export class Segment<S extends IndexedSkill> {
  readonly postings = new Postings();
  readonly signs = new SignIndex();
  /** A skill's position here is its slot. A removed skill leaves a gap, which the next fills. */
  readonly skills: (S | undefined)[] = [];
  readonly slots = new Map<string, number>();
  // While one of these is 0, scoring skips the look-ups for that kind of trigger.
  skillsWithPhrases = 0;
  skillsWithGlossary = 0;
  skillsWithCounterExamples = 0;
  /** Goes up with every change, so that a view knows when to rebuild its `OverlayIndex`. */
  revision = 0;
  readonly #freeSlots: number[] = [];
  #scores = new Float64Array(0);

  get(name: string): S | undefined {
    const slot = this.slots.get(name);
    return slot === undefined ? undefined : this.skills[slot];
  }

  put(skill: S, terms: readonly TermHit[]): void {
    this.remove(skill.name);
    const slot = this.#freeSlots.pop() ?? this.skills.length;
    for (const { term, hit } of terms) this.postings.add(term, slot, hit);
    this.skills[slot] = skill;
    this.slots.set(skill.name, slot);
    this.signs.stale.add(slot);
    this.#count(skill, 1);
  }

  /** `termsOf` gives the terms that the skill was put with. */
  remove(name: string, termsOf: (skill: S) => readonly TermHit[] = indexTermsOf): void {
    const slot = this.slots.get(name);
    const skill = this.get(name);
    if (slot === undefined || !skill) return;
    // Working out the terms again is quick. Keeping every skill's would double the index's memory.
    for (const { term } of termsOf(skill)) this.postings.remove(term, slot);
    this.skills[slot] = undefined;
    this.slots.delete(name);
    this.#freeSlots.push(slot);
    this.#count(skill, -1);
  }

  /** A zeroed buffer for word scores. Every ranking reuses it, to save an allocation. */
  blankScores(length: number): Float64Array {
    if (this.#scores.length < length) this.#scores = new Float64Array(2 * length);
    return this.#scores.subarray(0, length).fill(0);
  }

  #count({ triggers }: S, change: 1 | -1): void {
    if (triggers.glossary) this.skillsWithGlossary += change;
    if (triggers.phrases.length > 0) this.skillsWithPhrases += change;
    if (triggers.counterExamples.length > 0) this.skillsWithCounterExamples += change;
    this.revision++;
  }
}
