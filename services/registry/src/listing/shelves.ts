import { firstPlaceWhere, type Skill } from "@skillplane/catalogue";
import type { Facet } from "@skillplane/contracts";

interface Shelf {
  /** As it was first spelled. */
  value: string;
  /** In order. */
  names: string[];
}

/** Skills' names by a value, such as a tag, in any letter case. */
class Shelves {
  readonly #byValue = new Map<string, Shelf>();

  namesOn(value: string): readonly string[] {
    return this.#byValue.get(value.toLowerCase())?.names ?? [];
  }

  /** The most used values first. */
  facets(): Facet[] {
    return [...this.#byValue.values()]
      .map(({ value, names }) => ({ value, count: names.length }))
      .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
  }

  set(value: string, name: string, isPresent: boolean): void {
    const key = value.toLowerCase();
    const shelf = this.#byValue.get(key) ?? { value, names: [] };
    setIn(shelf.names, name, isPresent);
    if (shelf.names.length > 0) this.#byValue.set(key, shelf);
    else this.#byValue.delete(key);
  }
}

export interface Filter {
  category?: string | undefined;
  tag?: string | undefined;
}

/** The skills of one status, kept in order, so that a page costs the same among any number. */
export class Section {
  readonly #names: string[] = [];
  readonly categories = new Shelves();
  readonly tags = new Shelves();

  get size(): number {
    return this.#names.length;
  }

  set({ name, details }: Skill, isPresent: boolean): void {
    setIn(this.#names, name, isPresent);
    if (details.category) this.categories.set(details.category, name, isPresent);
    for (const tag of details.tags) this.tags.set(tag, name, isPresent);
  }

  /** Up to `count` names that pass the filter and sort after `cursor`. */
  namesAfter(cursor: string, count: number, { category, tag }: Filter): string[] {
    const lists: (readonly string[])[] = [];
    if (category) lists.push(this.categories.namesOn(category));
    if (tag) lists.push(this.tags.namesOn(tag));
    const [shortest = this.#names, ...others] = lists.sort((a, b) => a.length - b.length);

    const found: string[] = [];
    const start = firstPlaceWhere(shortest, (name) => name > cursor);
    for (let place = start; place < shortest.length && found.length < count; place++) {
      const name = shortest[place] as string;
      if (others.every((names) => names[placeOf(names, name)] === name)) found.push(name);
    }
    return found;
  }
}

function placeOf(names: readonly string[], name: string): number {
  return firstPlaceWhere(names, (other) => other >= name);
}

function setIn(names: string[], name: string, isPresent: boolean): void {
  const place = placeOf(names, name);
  if ((names[place] === name) === isPresent) return;
  if (isPresent) names.splice(place, 0, name);
  else names.splice(place, 1);
}
