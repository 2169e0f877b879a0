import type { IndexedSkill } from "../scoring/types.ts";
import { type Embedding, embed } from "./embedding.ts";
import { textsByKind } from "./texts.ts";
import { combine, dot, type Vector, type VectorLookup, weightedSum } from "./vectors.ts";

/** Fitted on everyday messages, in the encoder's dimensions. */
export interface Directions {
  /** Their mean. All of this encoder's vectors lie close to it, which hides their differences. */
  centre: number[];
  /** Their first principal components: broad traits, such as being about code at all. */
  components: number[][];
  /** From new requests towards follow-ups. */
  followUp: number[];
}

/** Turns the encoder's vectors into ones whose cosine is about 0 for unrelated texts. */
export class VectorSpace {
  readonly followUp: Vector;
  readonly #centre: Vector;
  readonly #components: Vector[];
  readonly #embeddings = new WeakMap<IndexedSkill, Embedding>();

  constructor({ centre, components, followUp }: Directions) {
    this.followUp = Float32Array.from(followUp);
    this.#centre = Float32Array.from(centre);
    this.#components = components.map((component) => Float32Array.from(component));
  }

  vectorOf(text: string, vectors: VectorLookup): Vector {
    return combine([
      [lookUp(text, vectors), 1],
      [this.#centre, -1],
    ]);
  }

  /** How far a text lies from the mean message. A vague one lies near it, and so near every skill. */
  specificityOf(text: string, vectors: VectorLookup): number {
    const centre = this.#centre;
    return Math.sqrt(1 - 2 * dot(lookUp(text, vectors), centre) + dot(centre, centre));
  }

  /** The part of a vector that lies along the principal components. */
  broadPartOf(vector: Vector): Vector {
    return weightedSum(this.#components.map((component) => [component, dot(component, vector)]));
  }

  /** A skill's vectors are looked up only the first time. */
  embeddingOf(skill: IndexedSkill, vectors: VectorLookup): Embedding {
    const known = this.#embeddings.get(skill);
    if (known) return known;
    const embedding = embed(textsByKind(skill), (text) => this.vectorOf(text, vectors));
    this.#embeddings.set(skill, embedding);
    return embedding;
  }
}

function lookUp(text: string, vectors: VectorLookup): Vector {
  const vector = vectors(text);
  // The text may be an end user's, so it stays out of the error.
  if (!vector) throw new Error("The selector was not given a vector that it needs.");
  return vector;
}
