import { hammingDistance, SIGN_WORDS, signsOf } from "./sign-index.ts";
import type { Vector } from "./vectors.ts";

/** In each order, a vector is compared with this many of those that follow it. */
const WINDOW = 64;
/** Each word of signs gives one order as it is, and one with its halves swapped. */
const ROTATIONS = [0, 16];

interface Entry {
  place: number;
  signs: Int32Array;
  /** The nearest so far, nearest first. */
  nearest: { place: number; distance: number }[];
}

/**
 * For each vector, the places of about the `count` nearest others. Like vectors share most signs,
 * so they come close together in some order of their signs, and not every pair need be compared.
 */
export function nearestNeighbours(vectors: readonly Vector[], count: number): number[][] {
  const entries = vectors.map(
    (vector, place): Entry => ({ place, signs: signsOf(vector), nearest: [] }),
  );
  for (let word = 0; word < SIGN_WORDS; word++) {
    for (const rotation of ROTATIONS) {
      const keyOf = ({ signs }: Entry): number => rotate(signs[word] as number, rotation);
      const ordered = entries.toSorted((a, b) => keyOf(a) - keyOf(b));
      for (const [at, entry] of ordered.entries()) {
        for (const other of ordered.slice(at + 1, at + 1 + WINDOW)) {
          const distance = hammingDistance(entry.signs, other.signs, 0);
          consider(entry, other.place, distance, count);
          consider(other, entry.place, distance, count);
        }
      }
    }
  }
  return entries.map(({ nearest }) => nearest.map(({ place }) => place));
}

function consider({ nearest }: Entry, place: number, distance: number, count: number): void {
  if (distance >= (nearest[count - 1]?.distance ?? Infinity)) return;
  if (nearest.some((known) => known.place === place)) return;
  const behind = nearest.findLastIndex((known) => known.distance <= distance);
  nearest.splice(behind + 1, 0, { place, distance });
  if (nearest.length > count) nearest.pop();
}

function rotate(bits: number, by: number): number {
  return (bits << by) | (bits >>> (32 - by));
}
