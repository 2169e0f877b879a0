import { BUFFER_BYTES, WEIGHTS } from "./layout.ts";
import type { Safetensors } from "./safetensors.ts";

/**
 * Weights are quantised to ±64, not ±127. Without VNNI, an x64 processor sums pairs of products in
 * 16 bits and clips on overflow, which ruins the vector. With this bound no sum overflows.
 */
const INT8_BOUND = 64;

/** Reads the published weights into the buffer that the graph refers to, quantising some. */
export function prepareWeights(file: Safetensors): Uint8Array {
  const buffer = new ArrayBuffer(BUFFER_BYTES);
  const largest = Math.max(...WEIGHTS.map(({ outputs, inputs }) => outputs * inputs));
  const scratch = new Float32Array(largest);
  for (const { name, outputs, inputs, offset, scalesOffset } of WEIGHTS) {
    if (scalesOffset === undefined) {
      file.read(`${name}.weight`, new Float32Array(buffer, offset, outputs * inputs));
      continue;
    }
    file.read(`${name}.weight`, scratch.subarray(0, outputs * inputs));
    const scales = new Float32Array(buffer, scalesOffset, outputs);
    for (let output = 0; output < outputs; output++) {
      const first = output * inputs;
      const row = new Int8Array(buffer, offset + first, inputs);
      scales[output] = quantise(scratch.subarray(first, first + inputs), row);
    }
  }
  return new Uint8Array(buffer);
}

/** Returns the scale by which the integers give the values again. */
function quantise(values: Float32Array, integers: Int8Array): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) {
    const size = Math.abs(values[index] as number);
    if (size > largest) largest = size;
  }
  const factor = INT8_BOUND / largest;
  for (let index = 0; index < values.length; index++) {
    // Rounds by truncating a positive number, which is much quicker than Math.round.
    integers[index] = (((values[index] as number) * factor + INT8_BOUND + 0.5) | 0) - INT8_BOUND;
  }
  return largest / INT8_BOUND;
}
