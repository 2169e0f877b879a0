import { HIT_BITS, HIT_MASK, type Hit, isProminent } from "./hit.ts";
import { Dictionary } from "./spelling.ts";

/** The skills that have one term. A skill is known by its slot, its number within a segment. */
export interface PostingList {
  /** `slot << HIT_BITS | hit`, ascending. Small integers keep the array unboxed. */
  readonly entries: number[];
  /** How many of them have it outside their content. */
  prominent: number;
}

/** The inverted index: from a term to the slots of the skills that have it. */
export class Postings {
  readonly dictionary = new Dictionary();
  readonly #lists = new Map<string, PostingList>();

  get(term: string): PostingList | undefined {
    return this.#lists.get(term);
  }

  add(term: string, slot: number, hit: Hit): void {
    const entry = (slot << HIT_BITS) | hit;
    const prominent = Number(isProminent(hit));
    const list = this.#lists.get(term);
    if (!list) {
      this.#lists.set(term, { entries: [entry], prominent });
      this.dictionary.add(term);
      return;
    }
    const { entries } = list;
    if (entry > (entries.at(-1) ?? 0)) entries.push(entry);
    else entries.splice(positionOf(entries, slot), 0, entry);
    list.prominent += prominent;
  }

  remove(term: string, slot: number): void {
    const list = this.#lists.get(term);
    if (!list) return;
    const [entry = 0] = list.entries.splice(positionOf(list.entries, slot), 1);
    list.prominent -= Number(isProminent(entry & HIT_MASK));
    if (list.entries.length > 0) return;
    this.#lists.delete(term);
    this.dictionary.remove(term);
  }
}

export function hitAt(list: PostingList | undefined, slot: number): Hit | undefined {
  const entry = list?.entries[positionOf(list.entries, slot)];
  return entry !== undefined && entry >> HIT_BITS === slot ? entry & HIT_MASK : undefined;
}

/** Where the slot's entry is, or would go. */
function positionOf(entries: readonly number[], slot: number): number {
  const first = slot << HIT_BITS;
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle] ?? 0) < first) low = middle + 1;
    else high = middle;
  }
  return low;
}
