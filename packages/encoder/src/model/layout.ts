// The ONNX graph holds no weights. It refers to them by their offsets in one buffer, which is
// filled from model.safetensors at each start. Both the graph and the loader follow this list.
import { DIMENSIONS } from "./identity.ts";

export const LAYERS = 12;
export const MLP_WIDTH = 1536;

/** What the graph calls the buffer. No such file exists. */
export const BUFFER_NAME = "weights";

export interface Weight {
  /** Its name in model.safetensors, less `.weight`. */
  name: string;
  /** A matrix has a row for each output. A norm's gains count as having one input. */
  inputs: number;
  outputs: number;
  offset: number;
  /** Set for a matrix in int8, which has one float32 scale for each output. */
  scalesOffset?: number;
}

export const { weights: WEIGHTS, bytes: BUFFER_BYTES } = layOut();

function layOut(): { weights: Weight[]; bytes: number } {
  const weights: Weight[] = [];
  let bytes = 0;

  function addFloat(name: string, inputs: number, outputs: number): void {
    weights.push({ name, inputs, outputs, offset: bytes });
    bytes += 4 * inputs * outputs;
  }

  function addInt8(name: string, inputs: number, outputs: number): void {
    weights.push({ name, inputs, outputs, offset: bytes, scalesOffset: bytes + inputs * outputs });
    bytes += inputs * outputs + 4 * outputs;
  }

  addFloat("embeddings.norm", 1, DIMENSIONS);
  for (let layer = 0; layer < LAYERS; layer++) {
    if (layer > 0) addFloat(`layers.${layer}.attn_norm`, 1, DIMENSIONS);
    addInt8(`layers.${layer}.attn.Wqkv`, DIMENSIONS, 3 * DIMENSIONS);
    addInt8(`layers.${layer}.attn.Wo`, DIMENSIONS, DIMENSIONS);
    addFloat(`layers.${layer}.mlp_norm`, 1, DIMENSIONS);
    addInt8(`layers.${layer}.mlp.Wi`, DIMENSIONS, 2 * MLP_WIDTH);
    // This layer stays in float32: its inputs have outliers, so int8 would round the rest to 0.
    addFloat(`layers.${layer}.mlp.Wo`, MLP_WIDTH, DIMENSIONS);
  }
  addFloat("final_norm", 1, DIMENSIONS);
  return { weights, bytes };
}
