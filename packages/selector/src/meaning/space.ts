import type { IndexedSkill } from "../scoring/types.ts";
import { type Embedding, embed } from "./embedding.ts";
import { textsByKind } from "./texts.ts";
import { combine, dot, type Vector, type VectorLookup } from "./vectors.ts";

/** Fitted on everyday messages, in the encoder's dimensions. */
export interface Directions {
  /** Their mean. All of this encoder's vectors lie close to it, which hides their differences. */
  centre: number[];
  /** Their first principal components: broad traits, such as being about code at all. */
  components: number[][];
  /** From new requests towards follow-ups. */
  followUp: number[];
}

/** Removing the components whole tells better whether any skill fits, but worse which one. */
const COMPONENT_SHARE_REMOVED = 0.6;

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
    const raw = vectors(text);
    // The text may be an end user's, so it stays out of the error.
    if (!raw) throw new Error("The selector was not given a vector that it needs.");
    const centred = combine([
      [raw, 1],
      [this.#centre, -1],
    ]);
    const removed = this.#components.map(
      (component) => [component, -COMPONENT_SHARE_REMOVED * dot(component, centred)] as const,
    );
    return combine([[centred, 1], ...removed]);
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
