import { SignIndex } from "../meaning/sign-index.ts";
import { Postings } from "./postings.ts";
import { profileOf } from "./profile.ts";
import type { IndexedSkill } from "./types.ts";

const profiles = new WeakMap<IndexedSkill, ReturnType<typeof profileOf>>();

/** A view's substitutes, with an index of their own, so that many cost no more than a few. */
export class Substitutes<S extends IndexedSkill> {
  readonly skills: readonly S[];
  /** By name, each one's place in `skills`, which is its slot in `postings`. */
  readonly places: ReadonlyMap<string, number>;
  readonly postings = new Postings();
  readonly signs = new SignIndex();
  readonly hasPhrases: boolean;
  readonly hasCounterExamples: boolean;

  constructor(skills: Iterable<S>) {
    this.skills = [...skills];
    this.places = new Map(this.skills.map(({ name }, place) => [name, place]));
    this.hasPhrases = this.skills.some(({ triggers }) => triggers.phrases.length > 0);
    this.hasCounterExamples = this.skills.some(
      ({ triggers }) => triggers.counterExamples.length > 0,
    );
    for (const [place, skill] of this.skills.entries()) {
      const profile = profiles.get(skill) ?? profileOf(skill);
      profiles.set(skill, profile);
      this.signs.stale.add(place);
      for (const { term, hit } of profile) this.postings.add(term, place, hit);
    }
  }
}
