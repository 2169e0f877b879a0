import { deriveName } from "@skillplane/contracts";
import MiniSearch, { type SearchOptions } from "minisearch";
import { compareNames } from "../text/order.ts";
import { fold, splitWords } from "../text/words.ts";

export interface SearchableSkill {
  readonly name: string;
  readonly summary: string;
  readonly description: string;
  readonly tags: readonly string[];
  readonly category: string | null;
}

export interface SearchFilter {
  category?: string | undefined;
  tag?: string | undefined;
}

export interface SearchResult<T> {
  skill: T;
  score: number;
}

/** Past this, a query is a pasted text, and each further word only costs time. */
const MOST_WORDS = 32;

const MATCHING: SearchOptions = {
  boost: { name: 4, tags: 2, category: 2 },
  prefix: true,
  fuzzy: (word) => (word.length >= 4 ? 1 : false),
};

/** Search as a person types it. A skill must not be changed once it is put. */
export class SearchIndex<T extends SearchableSkill> {
  readonly #skills = new Map<string, T>();
  readonly #words = new MiniSearch<T>({
    idField: "name",
    fields: ["name", "summary", "description", "tags", "category"],
    tokenize: spellings,
    autoVacuum: false,
  });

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

  search(query: string, filter: SearchFilter = {}): SearchResult<T>[] {
    const queries = spellings(query).slice(0, MOST_WORDS);
    const named = deriveName(query);
    const results: SearchResult<T>[] = [];
    for (const { id, score } of this.#words.search({ queries }, MATCHING)) {
      const skill = this.#skills.get(id);
      if (skill && passes(skill, filter)) {
        results.push({ skill, score: score + (id === named ? 1000 : 0) });
      }
    }
    return results.sort((a, b) => b.score - a.score || compareNames(a.skill, b.skill));
  }
}

function spellings(text: string): string[] {
  return splitWords(text).map(({ start, end }) => fold(text.slice(start, end)));
}

function passes(skill: SearchableSkill, { category, tag }: SearchFilter): boolean {
  if (category !== undefined && fold(skill.category ?? "") !== fold(category)) return false;
  return tag === undefined || skill.tags.map(fold).includes(fold(tag));
}
