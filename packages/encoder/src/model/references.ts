import type { EmbeddingModel } from "./model.ts";
import references from "./references.json" with { type: "json" };
import { dot, fromBytes } from "./vector.ts";

/** What sentence-transformers gives, in float32, for a few texts. */
export const REFERENCES = references;

/** Quantisation lowers the cosine by about 0.002, and int8 overflow by 0.05 or more. */
export const MIN_COSINE = 0.99;

export async function cosineToReference(
  model: EmbeddingModel,
  { text, vector }: (typeof REFERENCES)[number],
): Promise<number> {
  const expected = fromBytes(Buffer.from(vector, "base64"));
  return expected ? dot(await model.encode(text), expected) : 0;
}

/** Int8 arithmetic differs among processors, so each start checks two known vectors. */
export async function checkReferences(model: EmbeddingModel): Promise<void> {
  for (const reference of REFERENCES.slice(0, 2)) {
    const cosine = await cosineToReference(model, reference);
    if (cosine >= MIN_COSINE) continue;
    throw new Error(`a known text's vector is wrong here (cosine ${cosine.toFixed(3)})`);
  }
}
