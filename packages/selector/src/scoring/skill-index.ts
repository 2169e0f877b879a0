import { Ranking } from "../ranking/ranking.ts";
import { profileOf } from "./profile.ts";
import { Scope } from "./scope.ts";
import { Shelf } from "./shelf.ts";
import { Substitutes } from "./substitutes.ts";
import type { IndexedSkill, View, ViewOptions } from "./types.ts";

/** Skills by name, ready to be scored. Any order of changes gives the scores of a fresh build. */
export class SkillIndex<S extends IndexedSkill> {
  readonly #shelf = new Shelf<S>();
  readonly #freeSlots: number[] = [];

  get size(): number {
    return this.#shelf.slots.size;
  }

  get(name: string): S | undefined {
    return this.#shelf.get(name);
  }

  *values(): IterableIterator<S> {
    for (const skill of this.#shelf.skills) if (skill) yield skill;
  }

  /** Adds the skill, or replaces the one of its name. */
  put(skill: S): void {
    const profile = profileOf(skill);
    this.remove(skill.name);
    const shelf = this.#shelf;
    const slot = this.#freeSlots.pop() ?? shelf.skills.length;
    for (const { term, hit } of profile) shelf.postings.add(term, slot, hit);
    shelf.skills[slot] = skill;
    shelf.slots.set(skill.name, slot);
    shelf.signs.stale.add(slot);
    if (skill.triggers.phrases.length > 0) shelf.skillsWithPhrases++;
    if (skill.triggers.counterExamples.length > 0) shelf.skillsWithCounterExamples++;
    shelf.revision++;
  }

  remove(name: string): void {
    const shelf = this.#shelf;
    const slot = shelf.slots.get(name);
    const skill = shelf.get(name);
    if (slot === undefined || !skill) return;
    // Reading the skill again is quick; keeping every profile would double the index.
    for (const { term } of profileOf(skill)) shelf.postings.remove(term, slot);
    shelf.skills[slot] = undefined;
    shelf.slots.delete(name);
    this.#freeSlots.push(slot);
    if (skill.triggers.phrases.length > 0) shelf.skillsWithPhrases--;
    if (skill.triggers.counterExamples.length > 0) shelf.skillsWithCounterExamples--;
    shelf.revision++;
  }

  /** A view is cheap to make, and follows later changes to the index. */
  view({ substitutes = [], include = () => true }: ViewOptions<S> = {}): View<S> {
    const shelf = this.#shelf;
    const byName = new Map(substitutes.map((skill) => [skill.name, skill]));
    let indexed: Substitutes<S> | undefined;
    let scope: Scope<S> | undefined;

    function currentScope(): Scope<S> {
      indexed ??= new Substitutes(byName.values());
      if (scope?.revision !== shelf.revision) scope = new Scope(shelf, indexed);
      return scope;
    }

    function showing(shows: (skill: S) => boolean): View<S> {
      return {
        get: (name) => {
          const skill = byName.get(name) ?? shelf.get(name);
          return skill && shows(skill) ? skill : undefined;
        },
        rank: (query, options = {}) => new Ranking(currentScope(), shows, query, options),
        filter: (keeps) => showing((skill) => shows(skill) && keeps(skill)),
      };
    }

    return showing(include);
  }
}
