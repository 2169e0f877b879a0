export const REPOSITORY = "ibm-granite/granite-embedding-97m-multilingual-r2";
export const REVISION = "d0638e6c9b1f30388df3fd3187951b547c422883";

export const DIMENSIONS = 384;
/** A text is cut to this many tokens, the two that mark its start and end included. */
export const MAX_TOKENS = 128;

/** Raise it with any change to the tokenizer, the graph or the quantisation. */
const PIPELINE_VERSION = 1;

/** Vectors are comparable only when this is the same. */
export const MODEL_ID = `granite97m-${REVISION.slice(0, 7)}-t${MAX_TOKENS}-r${PIPELINE_VERSION}`;

/** Of unit length, not centred, with `DIMENSIONS` components. */
export type Vector = Float32Array;

export interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export const WEIGHTS_FILE: PinnedFile = {
  name: "model.safetensors",
  bytes: 194_889_568,
  sha256: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be",
};

export const TOKENIZER_FILE: PinnedFile = {
  name: "tokenizer.json",
  bytes: 25_301_672,
  sha256: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f",
};

export const MODEL_FILES: readonly PinnedFile[] = [TOKENIZER_FILE, WEIGHTS_FILE];
