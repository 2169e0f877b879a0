import { DIMENSIONS, type Vector } from "./identity.ts";

const BYTES = DIMENSIONS * Float32Array.BYTES_PER_ELEMENT;

/** Little-endian, as is every platform that ONNX Runtime has a binary for. */
export function toBytes(vector: Vector): Buffer {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
}

/** Gives nothing for bytes that are not a vector of unit length, such as a damaged file's. */
export function fromBytes(bytes: Uint8Array): Vector | undefined {
  if (bytes.length !== BYTES) return undefined;
  const vector = new Float32Array(new Uint8Array(bytes).buffer);
  return Math.abs(dot(vector, vector) - 1) < 1e-3 ? vector : undefined;
}

export function dot(left: Vector, right: Vector): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) {
    sum += (left[index] as number) * (right[index] as number);
  }
  return sum;
}
