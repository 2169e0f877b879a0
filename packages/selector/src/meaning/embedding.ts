import type { SkillTexts } from "./texts.ts";
import { combine, dot, type Vector } from "./vectors.ts";

/** A skill's texts as vectors. */
export interface Embedding {
  description: Vector;
  examples: Vector[];
  counterExamples: Vector[];
  /** The description and the examples together. */
  centroid: Vector;
  /** Up to 1. It lowers the similarity of a skill with examples, which resemble any message. */
  scale: number;
}

/** As examples are added, their joint weight in the centroid nears this. The description's is 1. */
const EXAMPLES_WEIGHT = 2;
/** As examples are added, the share taken off the skill's similarity nears this. */
const EXAMPLES_DISCOUNT = 0.08;
/** The number of examples at which the weight and the discount above reach half their limits. */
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
  // A counter-example counts only if it is nearer than the description and every example.
  const against = Math.max(0, nearestOf(counterExamples) - nearest);
  return scale * ((1 - NEAREST_SHARE) * overall + NEAREST_SHARE * nearest) - against;
}
