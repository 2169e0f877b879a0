import { hammingDistance, SIGN_WORDS, signsOf } from "./sign-index.ts";
import type { Vector } from "./vectors.ts";

/** In each sorted order, a vector is compared with this many of those that follow it. */
const WINDOW = 64;
/** Each 32-bit word of the signs is a sort key twice: as it is, and with its halves swapped. */
const ROTATIONS = [0, 16];

interface Point {
  place: number;
  signs: Int32Array;
  /** The nearest so far, nearest first. */
  nearest: { place: number; distance: number }[];
}

/**
 * Approximate nearest neighbours: for each vector, the indexes of about `count` others. Similar
 * vectors share most signs, so they sort close together by some part of their signs.
 */
export function nearestNeighbours(vectors: readonly Vector[], count: number): number[][] {
  const entries = vectors.map(
    (vector, place): Point => ({ place, signs: signsOf(vector), nearest: [] }),
  );
  for (let word = 0; word < SIGN_WORDS; word++) {
    for (const rotation of ROTATIONS) {
      const keyOf = ({ signs }: Point): number => rotate(signs[word] as number, rotation);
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

function consider({ nearest }: Point, place: number, distance: number, count: number): void {
  if (distance >= (nearest[count - 1]?.distance ?? Infinity)) return;
  if (nearest.some((known) => known.place === place)) return;
  const behind = nearest.findLastIndex((known) => known.distance <= distance);
  nearest.splice(behind + 1, 0, { place, distance });
  if (nearest.length > count) nearest.pop();
}

function rotate(bits: number, by: number): number {
  return (bits << by) | (bits >>> (32 - by));
}
