import type { VectorLookup } from "../meaning/vectors.ts";

/** Each id changes with the encoder's model or the fitted weights. */
export const SCORERS = { hybrid: "hybrid-0", words: "words-0" };

export function scorerOf(vectors: VectorLookup | undefined): string {
  return vectors ? SCORERS.hybrid : SCORERS.words;
}
