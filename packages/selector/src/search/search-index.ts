import {
  deriveName,
  matchesDetails,
  matchesOwnership,
  type SkillFilter,
} from "@skillplane/contracts";
import MiniSearch, { type Query } from "minisearch";
import { round } from "../scoring/reasons.ts";
import { swaps } from "../scoring/spelling.ts";
import { compareNames } from "../text/order.ts";
import { fold, termOf } from "../text/term.ts";
import { splitWords } from "../text/words.ts";

export interface SearchableSkill {
  readonly name: string;
  readonly summary: string;
  readonly description: string;
  readonly tags: readonly string[];
  readonly category: string | null;
  readonly team?: string | null;
  readonly source?: string | null;
}

export interface SearchResult<T> {
  skill: T;
  score: number;
}

export interface SearchFilter<T> extends SkillFilter {
  only?: (skill: T) => boolean;
}

/** Twice what the Agent Skills specification allows a description. It bounds what a skill adds. */
const FIELD_CHARACTERS = 2048;
/** Past this, a query is a pasted text, and each further word only costs time. */
const MOST_WORDS = 16;
/** In a shorter word, one wrong letter makes another word. */
const SHORTEST_WITH_TYPO = 4;
const GUESS_WEIGHT = 0.4;
/** When no skill has all the words, partial matches are weak, so meaning counts this much more. */
const MEANING_OVER_SOME_WORDS = 4;

/** The index behind `search`, with prefixes and typos. A skill must not change once it is put. */
export class SearchIndex<T extends SearchableSkill> {
  readonly #skills = new Map<string, T>();
  readonly #words = new MiniSearch<T>({
    idField: "name",
    fields: ["name", "summary", "description", "tags", "category"],
    // A missing field would make MiniSearch's average lengths depend on the order of changes.
    extractField: (skill, field) => skill[field as keyof SearchableSkill] ?? "",
    tokenize: (text) => spellings(text.slice(0, FIELD_CHARACTERS)),
    searchOptions: { boost: { name: 4, tags: 2, category: 2 }, tokenize: (word) => [word] },
  });

  /** Adds the skill, or replaces the one of its name. */
  put(skill: T): void {
    this.remove(skill.name);
    this.#skills.set(skill.name, skill);
    this.#words.add(skill);
  }

  remove(name: string): void {
    const skill = this.#skills.get(name);
    if (!skill) return;
    this.#skills.delete(name);
    this.#words.remove(skill);
  }

  /**
   * The skills that match every word or, failing that, any word, and those that are `similar` in
   * meaning; best first, ties by name. The skill that the query names leads them, and a blank query
   * matches every skill.
   */
  search(
    query: string,
    filter: SearchFilter<T> = {},
    similar: ReadonlyMap<string, number> = new Map(),
  ): SearchResult<T>[] {
    const { results, isComplete } = this.#match(query, filter);
    const best = results.reduce((most, { score }) => Math.max(most, score), 1);
    const perSimilarity = best * (isComplete ? 1 : MEANING_OVER_SOME_WORDS);
    const scores = new Map(results.map(({ skill, score }) => [skill, score]));
    for (const [name, similarity] of similar) {
      const skill = this.#skills.get(name);
      if (!skill || !matchesFilter(skill, filter)) continue;
      scores.set(skill, round((scores.get(skill) ?? 0) + perSimilarity * similarity));
    }

    const matches = Array.from(scores, ([skill, score]) => ({ skill, score })).sort(
      (a, b) => b.score - a.score || compareNames(a.skill, b.skill),
    );
    const named = this.#skills.get(deriveName(query));
    if (!named || !matchesFilter(named, filter)) return matches;
    const others = matches.filter(({ skill }) => skill !== named);
    return [{ skill: named, score: round((matches[0]?.score ?? 0) + 1) }, ...others];
  }

  #match(
    query: string,
    filter: SearchFilter<T>,
  ): { results: SearchResult<T>[]; isComplete: boolean } {
    const find = (search: Query): SearchResult<T>[] =>
      this.#words.search(search).flatMap(({ id, score }) => {
        const skill = this.#skills.get(id);
        return skill && matchesFilter(skill, filter) ? { skill, score: round(score) } : [];
      });
    if (query.trim() === "") return { results: find(MiniSearch.wildcard), isComplete: true };

    const queries = [...new Set(spellings(query))].slice(0, MOST_WORDS).map(readingsOf);
    const complete = find({ queries, combineWith: "AND" });
    const isComplete = complete.length > 0;
    return { results: isComplete ? complete : find({ queries, combineWith: "OR" }), isComplete };
  }
}

function spellings(text: string): string[] {
  return splitWords(text).map(({ start, end }) => fold(text.slice(start, end)));
}

/** A word as typed, as a prefix, as its stem, and with one typo. */
function readingsOf(word: string): Query {
  const allowsTypo = word.length >= SHORTEST_WITH_TYPO;
  // MiniSearch counts two swapped letters as two typos.
  const guesses = new Set([termOf(word), ...(allowsTypo ? swaps(word) : [])]);
  guesses.delete(word);
  return {
    combineWith: "OR",
    queries: [
      { queries: [word], prefix: true, fuzzy: allowsTypo ? 1 : false },
      { queries: [...guesses], boostTerm: () => GUESS_WEIGHT },
    ],
  };
}

function matchesFilter<T extends SearchableSkill>(skill: T, filter: SearchFilter<T>): boolean {
  if (filter.only && !filter.only(skill)) return false;
  return matchesOwnership(skill, filter) && matchesDetails(skill, filter);
}
