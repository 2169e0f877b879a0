import { FULL_STRENGTH, HIT_BITS, type Hit, isProminent, strengthOf } from "./hit.ts";
import { hitAt } from "./postings.ts";
import { profileOf } from "./profile.ts";
import type { Shelf } from "./shelf.ts";
import type { IndexedSkill } from "./types.ts";

type Profile = ReadonlyMap<string, Hit>;

interface Substitute<S> {
  skill: S;
  profile: Profile;
  /** The slot of the skill that it replaces. */
  replaces: number | undefined;
}

/** How many skills hold a term, and how many of those outside their content. */
export interface Spread {
  holders: number;
  prominent: number;
}

const substituteProfiles = new WeakMap<IndexedSkill, Profile>();

/** A shelf with substitutes laid over it. They take the slots after the shelf's own. */
export class Scope<S extends IndexedSkill> {
  readonly size: number;
  readonly hasPhrases: boolean;
  readonly #shelf: Shelf<S>;
  readonly #substitutes: Substitute<S>[];

  constructor(shelf: Shelf<S>, substitutes: Iterable<S>) {
    this.#shelf = shelf;
    this.#substitutes = Array.from(substitutes, (skill) => ({
      skill,
      profile: cachedProfile(skill),
      replaces: shelf.slots.get(skill.name),
    }));
    const added = this.#substitutes.filter(({ replaces }) => replaces === undefined);
    this.size = shelf.slots.size + added.length;
    this.hasPhrases =
      shelf.skillsWithPhrases > 0 ||
      this.#substitutes.some(({ skill }) => skill.triggers.phrases.length > 0);
  }

  slotOf(name: string): number | undefined {
    const position = this.#substitutes.findIndex(({ skill }) => skill.name === name);
    return position < 0 ? this.#shelf.slots.get(name) : this.#shelf.skills.length + position;
  }

  skillAt(slot: number): S | undefined {
    return this.#shelf.skills[slot] ?? this.#substituteAt(slot)?.skill;
  }

  hit(term: string, slot: number): Hit | undefined {
    const substitute = this.#substituteAt(slot);
    return substitute ? substitute.profile.get(term) : hitAt(this.#shelf.postings.get(term), slot);
  }

  spread(term: string): Spread {
    const list = this.#shelf.postings.get(term);
    const spread = { holders: list?.entries.length ?? 0, prominent: list?.prominent ?? 0 };
    for (const { profile, replaces } of this.#substitutes) {
      count(spread, profile.get(term), 1);
      if (replaces !== undefined) count(spread, hitAt(list, replaces), -1);
    }
    return spread;
  }

  /** By slot, the sum over the terms of each one's worth times the skill's strength in it. */
  sum(terms: readonly { term: string; worth: number }[]): Float64Array {
    const firstSubstitute = this.#shelf.skills.length;
    const sums = this.#shelf.blankScores(firstSubstitute + this.#substitutes.length);
    for (const { term, worth } of terms) {
      const step = worth / FULL_STRENGTH;
      addEntries(sums, this.#shelf.postings.get(term)?.entries ?? [], step);
      let slot = firstSubstitute;
      for (const { profile } of this.#substitutes) {
        sums[slot] = (sums[slot] ?? 0) + step * strengthOf(profile.get(term) ?? 0);
        slot++;
      }
    }
    for (const { replaces } of this.#substitutes) if (replaces !== undefined) sums[replaces] = 0;
    return sums;
  }

  #substituteAt(slot: number): Substitute<S> | undefined {
    const position = slot - this.#shelf.skills.length;
    return position < 0 ? undefined : this.#substitutes[position];
  }
}

function cachedProfile(skill: IndexedSkill): Profile {
  const profile =
    substituteProfiles.get(skill) ?? new Map(profileOf(skill).map(({ term, hit }) => [term, hit]));
  substituteProfiles.set(skill, profile);
  return profile;
}

function count(spread: Spread, hit: Hit | undefined, change: number): void {
  if (hit === undefined) return;
  spread.holders += change;
  if (isProminent(hit)) spread.prominent += change;
}

/** The loop in which a selection spends most of its time. */
function addEntries(sums: Float64Array, entries: readonly number[], step: number): void {
  for (let position = 0; position < entries.length; position++) {
    const entry = entries[position] ?? 0;
    const slot = entry >> HIT_BITS;
    sums[slot] = (sums[slot] ?? 0) + step * strengthOf(entry);
  }
}
