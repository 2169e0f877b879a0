import type { SkillTexts } from "./texts.ts";
import { combine, dot, type Vector } from "./vectors.ts";

/** A skill's texts as vectors. */
export interface Embedding {
  description: Vector;
  examples: Vector[];
  counterExamples: Vector[];
  /** The description and the examples together. */
  centroid: Vector;
  /** Examples are phrased as messages are, so all messages seem nearer to them. This evens that out. */
  scale: number;
}

/** The weight of very many examples in the centroid, where the description has 1. */
const EXAMPLES_WEIGHT = 2;
/** The share of its similarity that a skill with very many examples gives up. */
const EXAMPLES_DISCOUNT = 0.08;
/** This many examples have half of that weight, and half of that discount. */
const HALF_EXAMPLES = 2;
/** The part of the similarity that the nearest single text gives. The centroid gives the rest. */
const NEAREST_SHARE = 0.3;

export function embed(texts: SkillTexts, vectorOf: (text: string) => Vector): Embedding {
  const description = vectorOf(texts.description);
  const examples = texts.examples.map(vectorOf);
  const counterExamples = texts.counterExamples.map(vectorOf);
  const share = examples.length / (examples.length + HALF_EXAMPLES);
  const weighted = examples.map(
    (example) => [example, (EXAMPLES_WEIGHT * share) / examples.length] as const,
  );
  const centroid = examples.length === 0 ? description : combine([[description, 1], ...weighted]);
  return { description, examples, counterExamples, centroid, scale: 1 - EXAMPLES_DISCOUNT * share };
}

/** About 0 for an unrelated message, and 0.5 for a clear request. */
export function similarityTo(embedding: Embedding, message: Vector): number {
  const { description, examples, counterExamples, centroid, scale } = embedding;
  const overall = dot(centroid, message);
  if (examples.length + counterExamples.length === 0) return overall;

  const nearestOf = (texts: Vector[]): number => Math.max(...texts.map((one) => dot(one, message)));
  const nearest = nearestOf([description, ...examples]);
  // Only a counter-example that is nearer than all that speaks for the skill counts against it.
  const against = Math.max(0, nearestOf(counterExamples) - nearest);
  return scale * ((1 - NEAREST_SHARE) * overall + NEAREST_SHARE * nearest) - against;
}
