import { DIMENSIONS, type Vector } from "./vectors.ts";

export const SIGN_WORDS = DIMENSIONS / 32;

/** The sign of each component, one bit each. */
export function signsOf(vector: Vector): Int32Array {
  const signs = new Int32Array(SIGN_WORDS);
  for (let at = 0; at < DIMENSIONS; at++) {
    if ((vector[at] as number) > 0) signs[at >> 5] = (signs[at >> 5] as number) | (1 << (at & 31));
  }
  return signs;
}

/**
 * Binary quantisation: the number of signs in which two vectors differ estimates the angle between
 * them, at a twentieth of the cost of a dot product.
 */
export class SignIndex {
  /** The slots whose signs are yet to be set. A skill is indexed before its vector is ready. */
  readonly stale = new Set<number>();
  #signs = new Int32Array(0);

  set(slot: number, vector: Vector): void {
    if (this.#signs.length < (slot + 1) * SIGN_WORDS) {
      const grown = new Int32Array(2 * (slot + 1) * SIGN_WORDS);
      grown.set(this.#signs);
      this.#signs = grown;
    }
    this.#signs.set(signsOf(vector), slot * SIGN_WORDS);
    this.stale.delete(slot);
  }

  /** Writes each slot's Hamming distance from the query. */
  measure(query: Int32Array, distances: Uint16Array): void {
    const signs = this.#signs;
    const slots = Math.min(distances.length, signs.length / SIGN_WORDS);
    for (let slot = 0; slot < slots; slot++) {
      distances[slot] = hammingDistance(query, signs, slot * SIGN_WORDS);
    }
  }
}

/** In how many bits one vector's signs differ from those that start at `offset` in a table. */
export function hammingDistance(signs: Int32Array, table: Int32Array, offset: number): number {
  // A parallel bit count: each byte of `counts` sums the differing bits in that byte of all words.
  let counts = 0;
  for (let word = 0; word < SIGN_WORDS; word++) {
    let bits = (signs[word] as number) ^ (table[offset + word] as number);
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    counts = (counts + ((bits + (bits >>> 4)) & 0x0f0f0f0f)) | 0;
  }
  counts = (counts & 0x00ff00ff) + ((counts >>> 8) & 0x00ff00ff);
  return (counts & 0xffff) + (counts >>> 16);
}

/** The `count` eligible slots with the least distances, and all that tie with the last of them. */
export function nearestSlots(
  distances: Uint16Array,
  count: number,
  eligible: (slot: number) => boolean,
): number[] {
  const atDistance = new Uint32Array(DIMENSIONS + 1);
  const found: number[] = [];
  let cutoff = DIMENSIONS;
  let withinCutoff = 0;
  for (let slot = 0; slot < distances.length; slot++) {
    const distance = distances[slot] as number;
    if (distance > cutoff || !eligible(slot)) continue;
    found.push(slot);
    atDistance[distance] = (atDistance[distance] as number) + 1;
    withinCutoff++;
    while (withinCutoff - (atDistance[cutoff] as number) >= count) {
      withinCutoff -= atDistance[cutoff--] as number;
    }
  }
  return found.filter((slot) => (distances[slot] as number) <= cutoff);
}
