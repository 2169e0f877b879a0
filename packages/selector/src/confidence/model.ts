import { hash } from "node:crypto";
import { type Directions, VectorSpace } from "../meaning/space.ts";
import type { VectorLookup } from "../meaning/vectors.ts";
import directions from "./directions.json" with { type: "json" };
import weights from "./weights.json" with { type: "json" };

/** Numbers by a feature's name: its values for one case, or its weights. */
export type Features = Readonly<Record<string, number>>;

/** What `npm run fit` fits for one scorer. */
export interface Weights {
  /** Orders the candidates for a message. */
  relevance: Features;
  /** Gives the log-odds that the message needs a candidate. */
  confidence: Features;
  /** A shortlist is offered when the best few candidates' confidences add up to this. */
  offerAt: number;
  /** Gives the log-odds that a message continues the conversation's subject. */
  followUp: Features;
}

export interface ScoringModel {
  hybrid: Weights;
  words: Weights;
  space: VectorSpace;
}

/** Raise it with any change to the code that moves a score, so that the scorers' ids change. */
const REVISION = 4;
const ID_DIGITS = 8;

/** The encoder that the hybrid weights were fitted for. */
export const FITTED_ENCODER: string = weights.encoder;

export const FITTED_MODEL: ScoringModel = {
  hybrid: weights.hybrid,
  words: weights.words,
  space: new VectorSpace(directions satisfies Directions),
};

/** Each id changes with the weights, and the hybrid one with the encoder's model too. */
export const SCORERS = {
  hybrid: `hybrid-${digestOf([weights.hybrid, weights.encoder, directions])}`,
  words: `words-${digestOf([weights.words])}`,
};

export function scorerOf(vectors: VectorLookup | undefined): string {
  return vectors ? SCORERS.hybrid : SCORERS.words;
}

/** A feature that has no weight counts for nothing. */
export function weigh(features: Features, by: Features): number {
  let sum = 0;
  for (const name in features) {
    const value = features[name] as number;
    // Many features are 0, and looking up a weight by its name is the slow part.
    if (value !== 0) sum += value * (by[name] ?? 0);
  }
  return sum;
}

function digestOf(parts: unknown[]): string {
  return hash("sha256", JSON.stringify([REVISION, ...parts])).slice(0, ID_DIGITS);
}
