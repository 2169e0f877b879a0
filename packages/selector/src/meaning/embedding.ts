import { centroidOf } from "./centroid.ts";
import type { SkillTexts } from "./texts.ts";
import { dot, type Vector } from "./vectors.ts";

/** A skill's texts as vectors. */
export interface Embedding {
  description: Vector;
  examples: Vector[];
  counterExamples: Vector[];
  /** The description and the examples together. */
  centroid: Vector;
}

/** The part of the similarity that the nearest single text gives. The centroid gives the rest. */
const NEAREST_SHARE = 0.25;

export function embed(texts: SkillTexts, vectorOf: (text: string) => Vector): Embedding {
  const description = vectorOf(texts.description);
  const examples = texts.examples.map(vectorOf);
  const counterExamples = texts.counterExamples.map(vectorOf);
  return { description, examples, counterExamples, centroid: centroidOf(description, examples) };
}

/** About 0 for an unrelated message, and 0.5 for a clear request. */
export function similarityTo(embedding: Embedding, message: Vector): number {
  const { description, examples, counterExamples, centroid } = embedding;
  const overall = dot(centroid, message);
  if (examples.length + counterExamples.length === 0) return overall;

  const nearestOf = (texts: Vector[]): number => Math.max(...texts.map((one) => dot(one, message)));
  const nearest = nearestOf([description, ...examples]);
  // A counter-example counts only if it is nearer than the description and every example.
  const against = Math.max(0, nearestOf(counterExamples) - nearest);
  return (1 - NEAREST_SHARE) * overall + NEAREST_SHARE * nearest - against;
}
