import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import { DIMENSIONS, TOKENIZER_FILE, type Vector, WEIGHTS_FILE } from "./identity.ts";
import { BUFFER_NAME } from "./layout.ts";
import { Safetensors } from "./safetensors.ts";
import { Tokenizer } from "./tokenizer.ts";
import { prepareWeights } from "./weights.ts";

export const GRAPH_FILE = new URL("./encoder.onnx", import.meta.url);

const SESSION_OPTIONS: InferenceSession.SessionOptions = {
  // More would gain little on texts this short. The vectors do not depend on the number.
  intraOpNumThreads: Math.min(2, availableParallelism()),
  // Otherwise a thread with no work keeps its core busy.
  extra: { session: { intra_op: { allow_spinning: "0" } } },
  interOpNumThreads: 1,
  // The graph is written with the fused operators that the optimiser would look for.
  graphOptimizationLevel: "basic",
  // It would keep a plan for each length of text.
  enableMemPattern: false,
  logSeverityLevel: 3,
};

/** The model in this process. Encoding blocks the thread, so servers use `Encoder`. */
export interface EmbeddingModel {
  tokenize(text: string): number[];
  run(tokens: number[]): Promise<Vector>;
  /** `tokenize`, then `run`. */
  encode(text: string): Promise<Vector>;
  close(): Promise<void>;
}

/** Throws where ONNX Runtime has no binary that loads. */
export function loadRuntime(): Promise<typeof import("./runtime.ts")> {
  // ONNX Runtime reports to Microsoft unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return import("./runtime.ts");
}

/** `folder` holds the pinned files, as `pullModel` leaves them. */
export async function loadModel(folder: string): Promise<EmbeddingModel> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const tokenizer = new Tokenizer(join(folder, TOKENIZER_FILE.name));
  const file = new Safetensors(join(folder, WEIGHTS_FILE.name));
  const session = await InferenceSession.create(readFileSync(GRAPH_FILE), {
    ...SESSION_OPTIONS,
    externalData: [{ path: BUFFER_NAME, data: prepareWeights(file) }],
  });

  // One text at a time: in int8, padding and the rest of a batch would change its vector.
  async function run(tokens: number[]): Promise<Vector> {
    const rows = new Float32Array(tokens.length * DIMENSIONS);
    for (const [index, token] of tokens.entries()) {
      const row = rows.subarray(index * DIMENSIONS, (index + 1) * DIMENSIONS);
      file.read("embeddings.tok_embeddings.weight", row, token * DIMENSIONS);
    }
    const embeddings = new Tensor("float32", rows, [1, tokens.length, DIMENSIONS]);
    const { vector } = await session.run({ embeddings });
    return vector?.data as Vector;
  }

  return {
    tokenize: (text) => tokenizer.tokenize(text),
    run,
    encode: (text) => run(tokenizer.tokenize(text)),
    close: async () => {
      await session.release();
      file.close();
    },
  };
}
