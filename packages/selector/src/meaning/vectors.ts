export type Vector = Float32Array;

export const DIMENSIONS = 384;

/**
 * Gives the encoder's vector of a text. It must know every text of `skillTexts` for the skills that
 * are scored, and of `messageTexts` for the message.
 */
export type VectorLookup = (text: string) => Vector | undefined;

/** The dot product. It keeps four partial sums, so that the processor can add in parallel. */
export function dot(a: Vector, b: Vector): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let at = 0; at < a.length; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  return first + second + third + fourth;
}

type Weighted = readonly [vector: Vector, weight: number];

export function weightedSum(parts: readonly Weighted[]): Vector {
  const sum = new Float32Array(DIMENSIONS);
  for (const [vector, weight] of parts) {
    for (let at = 0; at < DIMENSIONS; at++) {
      sum[at] = (sum[at] as number) + weight * (vector[at] as number);
    }
  }
  return sum;
}

/** The weighted sum, scaled to length 1. */
export function combine(parts: readonly Weighted[]): Vector {
  const sum = weightedSum(parts);
  const length = Math.sqrt(dot(sum, sum)) || 1;
  for (let at = 0; at < DIMENSIONS; at++) sum[at] = (sum[at] as number) / length;
  return sum;
}
