import { Ranking } from "../ranking/ranking.ts";
import { isProminent, type TermHit } from "./hit.ts";
import { indexTermsOf } from "./index-terms.ts";
import { OverlayIndex } from "./overlay-index.ts";
import { Segment } from "./segment.ts";
import type { IndexedSkill } from "./types.ts";
import type { View } from "./view.ts";

/** One version is often a substitute in many views, so its terms are worked out only once. */
const substituteTerms = new WeakMap<IndexedSkill, TermHit[]>();

/** Skills by name, ready to be scored. Any order of changes gives the scores of a fresh build. */
export class SkillIndex<S extends IndexedSkill> {
  readonly #segment = new Segment<S>();
  readonly #preparedTerms = new WeakMap<S, TermHit[]>();

  get size(): number {
    return this.#segment.slots.size;
  }

  get(name: string): S | undefined {
    return this.#segment.get(name);
  }

  *values(): IterableIterator<S> {
    for (const skill of this.#segment.skills) if (skill) yield skill;
  }

  /** Does most of the work of a later `put` of this skill, and changes no result. */
  prepare(skill: S): void {
    this.#preparedTerms.set(skill, indexTermsOf(skill));
  }

  /** Adds the skill, or replaces the one of its name. */
  put(skill: S): void {
    this.#segment.put(skill, this.#preparedTerms.get(skill) ?? indexTermsOf(skill));
    this.#preparedTerms.delete(skill);
  }

  remove(name: string): void {
    this.#segment.remove(name);
  }

  /** A view follows later changes. Each substitute replaces the skill of its name, or is added. */
  view({ substitutes = [] }: { substitutes?: readonly S[] } = {}): View<S> {
    const base = this.#segment;
    const byName = new Map(substitutes.map((skill) => [skill.name, skill]));
    let substituted: Segment<S> | undefined;
    let overlay: OverlayIndex<S> | undefined;

    function currentOverlay(): OverlayIndex<S> {
      substituted ??= indexSubstitutes(byName.values());
      if (overlay?.revision !== base.revision) overlay = new OverlayIndex(base, substituted);
      return overlay;
    }

    function substitute(name: string, skill: S | undefined): void {
      substituted ??= indexSubstitutes(byName.values());
      substituted.remove(name, termsOfSubstitute);
      byName.delete(name);
      if (skill) {
        substituted.put(skill, termsOfSubstitute(skill));
        byName.set(name, skill);
      }
      overlay = undefined;
    }

    function withSubstitute<Result>(skill: S, read: () => Result): Result {
      const earlier = byName.get(skill.name);
      substitute(skill.name, skill);
      try {
        return read();
      } finally {
        substitute(skill.name, earlier);
      }
    }

    function showing(shows: (skill: S) => boolean): View<S> {
      return {
        get: (name) => {
          const skill = byName.get(name) ?? base.get(name);
          return skill && shows(skill) ? skill : undefined;
        },
        describedBy: (term) => currentOverlay().skillsWith(term, isProminent),
        rank: (query, options = {}) => new Ranking(currentOverlay(), shows, query, options),
        filter: (keeps) => showing((skill) => shows(skill) && keeps(skill)),
        withSubstitute,
      };
    }

    return showing(() => true);
  }
}

function indexSubstitutes<S extends IndexedSkill>(skills: Iterable<S>): Segment<S> {
  const segment = new Segment<S>();
  for (const skill of skills) segment.put(skill, termsOfSubstitute(skill));
  return segment;
}

function termsOfSubstitute(skill: IndexedSkill): TermHit[] {
  const terms = substituteTerms.get(skill) ?? indexTermsOf(skill);
  substituteTerms.set(skill, terms);
  return terms;
}
