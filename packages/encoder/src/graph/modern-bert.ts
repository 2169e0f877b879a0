// ModernBERT, as the model's config.json gives it, for one text with no padding.
import { DIMENSIONS, MAX_TOKENS } from "../model/identity.ts";
import { BUFFER_NAME, LAYERS, WEIGHTS, type Weight } from "../model/layout.ts";
import { DATA_TYPES, GraphBuilder } from "./onnx.ts";

const HEADS = 12;
const HEAD_SIZE = DIMENSIONS / HEADS;
const NORM_EPSILON = 1e-5;
/** Every third layer sees all tokens. The others see `LOCAL_REACH` each way. */
const GLOBAL_EVERY = 3;
const LOCAL_REACH = 64;
const GLOBAL_ROTARY_BASE = 150_000;
const LOCAL_ROTARY_BASE = 160_000;
const MASKED = -1e9;

/** How a layer sees positions: the inputs of its rotation, and what is added to its scores. */
interface Positions {
  rotation: string[];
  mask: string;
}

/** From `embeddings`, the tokens' rows of the embedding table, to the unit-length `vector`. */
export function buildGraph(): Uint8Array {
  const graph = new GraphBuilder();
  const embeddings = graph.input("embeddings", [1, "tokens", DIMENSIONS]);
  const global = { rotation: rotation(graph, GLOBAL_ROTARY_BASE), mask: "" };
  const local = {
    rotation: rotation(graph, LOCAL_ROTARY_BASE),
    mask: localMask(graph, embeddings),
  };

  let state = norm(graph, embeddings, "embeddings.norm");
  for (let index = 0; index < LAYERS; index++) {
    const layer = `layers.${index}`;
    // The embeddings have just been normed, so the first layer has no norm of its own.
    const normed = index === 0 ? state : norm(graph, state, `${layer}.attn_norm`);
    const attended = attention(graph, normed, layer, index % GLOBAL_EVERY === 0 ? global : local);
    state = graph.node("Add", [state, attended]);
    // The vector is the first token's, and from here on no other token affects it.
    if (index === LAYERS - 1) {
      state = graph.node("Gather", [state, graph.integers([0])], { axis: 1n });
    }
    state = graph.node("Add", [state, mlp(graph, norm(graph, state, `${layer}.mlp_norm`), layer)]);
  }
  const vector = graph.node("LpNormalization", [norm(graph, state, "final_norm")]);
  return graph.finish(vector, "vector", [1, 1, DIMENSIONS]);
}

function attention(graph: GraphBuilder, input: string, layer: string, seen: Positions): string {
  const rotate = (value: string): string =>
    graph.node("com.microsoft:RotaryEmbedding", [value, ...seen.rotation]);
  const [query, key, value] = graph.split(linear(graph, input, `${layer}.attn.Wqkv`), 3);
  const heads = graph.node(
    "com.microsoft:MultiHeadAttention",
    // The empty names skip two optional inputs: a bias, and a mask for padding.
    [rotate(query), rotate(key), value, "", "", seen.mask],
    { num_heads: BigInt(HEADS) },
  );
  return linear(graph, heads, `${layer}.attn.Wo`);
}

function mlp(graph: GraphBuilder, input: string, layer: string): string {
  const [first, second] = graph.split(linear(graph, input, `${layer}.mlp.Wi`), 2);
  // With an alpha of 1, this is SiLU.
  const activated = graph.node("com.microsoft:QuickGelu", [first], { alpha: 1 });
  return linear(graph, graph.node("Mul", [activated, second]), `${layer}.mlp.Wo`);
}

function linear(graph: GraphBuilder, input: string, name: string): string {
  const { inputs, outputs, offset, scalesOffset } = weightNamed(name);
  if (scalesOffset === undefined) {
    const matrix = graph.external("float", [outputs, inputs], BUFFER_NAME, offset);
    return graph.node("com.microsoft:FusedMatMul", [input, matrix], { transB: 1n });
  }
  const matrix = graph.external("int8", [outputs, inputs], BUFFER_NAME, offset);
  const scales = graph.external("float", [outputs], BUFFER_NAME, scalesOffset);
  // ONNX Runtime transposes a constant once, as it loads the graph.
  const transposed = graph.node("Transpose", [matrix]);
  return graph.node("com.microsoft:DynamicQuantizeMatMul", [input, transposed, scales]);
}

function norm(graph: GraphBuilder, input: string, name: string): string {
  const { outputs, offset } = weightNamed(name);
  const gains = graph.external("float", [outputs], BUFFER_NAME, offset);
  return graph.node("LayerNormalization", [input, gains], { epsilon: NORM_EPSILON });
}

/** The first position, and the cosine and sine of each position at each frequency. */
function rotation(graph: GraphBuilder, base: number): string[] {
  const frequencies = upTo(HEAD_SIZE / 2).map((index) => base ** ((-2 * index) / HEAD_SIZE));
  const positions = graph.floats(upTo(MAX_TOKENS), [MAX_TOKENS, 1]);
  const angles = graph.node("Mul", [positions, graph.floats(frequencies)]);
  return [graph.integers([0]), graph.node("Cos", [angles]), graph.node("Sin", [angles])];
}

function localMask(graph: GraphBuilder, embeddings: string): string {
  const tokens = graph.node("Shape", [embeddings], { start: 1n, end: 2n });
  const positions = graph.node("Slice", [
    graph.floats(upTo(MAX_TOKENS)),
    graph.integers([0]),
    tokens,
  ]);
  const downwards = graph.node("Reshape", [positions, graph.integers([1, 1, -1, 1])]);
  const distances = graph.node("Abs", [graph.node("Sub", [downwards, positions])]);
  const isFar = graph.node("Greater", [distances, graph.floats([LOCAL_REACH])]);
  const ones = graph.node("Cast", [isFar], { to: BigInt(DATA_TYPES.float) });
  return graph.node("Mul", [ones, graph.floats([MASKED])]);
}

function weightNamed(name: string): Weight {
  const weight = WEIGHTS.find((candidate) => candidate.name === name);
  if (!weight) throw new Error(`The layout has no weight "${name}".`);
  return weight;
}

function upTo(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
