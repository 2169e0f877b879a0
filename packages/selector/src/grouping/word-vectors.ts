import { hash } from "node:crypto";
import { combine, DIMENSIONS, type Vector } from "../meaning/vectors.ts";
import { keywordTerms } from "../scoring/terms.ts";

/** A long paste says what it is about early, or not at all. */
const MOST_TERMS = 40;
/** Smooths the inverse document frequency, or a word that a few texts all share would weigh 0. */
const PRIOR_TEXTS = 50;

/**
 * Vectors from words alone, in the encoder's shape. Each is a random projection of a text's
 * keywords, weighted by inverse document frequency, which nearly preserves their cosines.
 */
export function wordVectors(texts: readonly string[]): Vector[] {
  const termsOfTexts = texts.map((text) => [...keywordTerms(text)].slice(0, MOST_TERMS));
  const frequencies = new Map<string, number>();
  for (const term of termsOfTexts.flat()) frequencies.set(term, 1 + (frequencies.get(term) ?? 0));

  return termsOfTexts.map((terms) => {
    const sum = new Float32Array(DIMENSIONS);
    for (const term of terms) {
      const weight = Math.log((texts.length + PRIOR_TEXTS) / (frequencies.get(term) as number));
      addTerm(sum, term, weight);
    }
    return combine([[sum, 1]]);
  });
}

/** Adds the term's pseudo-random vector: +1 or -1 for each of the 384 bits of its digest. */
function addTerm(sum: Vector, term: string, weight: number): void {
  const bits = hash("sha384", term, "buffer");
  for (let at = 0; at < DIMENSIONS; at++) {
    const bit = ((bits[at >> 3] as number) >> (at & 7)) & 1;
    sum[at] = (sum[at] as number) + (2 * bit - 1) * weight;
  }
}
