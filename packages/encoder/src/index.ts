// Turns texts into vectors, with a local model in a child process. Start at `Encoder`, in
// encoder.ts, which stores nothing. `VectorCache` stores the vectors of skills and scenarios.
// A service has both on its `platform`, and a command gets them from `withLocalEncoder`.
// If `encoder.status.state` is "off", score by words and call neither.
// `@skillplane/encoder/model` runs the model in this process, for benchmarks and scripts.
// `@skillplane/encoder/testing` has `modelFolder()`, for tests that need the real model.

export { FolderVectorStore } from "./cache/folder-store.ts";
export { VectorCache } from "./cache/vector-cache.ts";
export { Encoder, TEXT_KINDS } from "./encoder.ts";
export { looksWhole } from "./files/inspect.ts";
export { pullModel } from "./files/pull.ts";
export { encoderSettings } from "./files/settings.ts";
export {
  DIMENSIONS,
  MODEL_FILES,
  MODEL_ID,
  REPOSITORY,
  REVISION,
  type Vector,
} from "./model/identity.ts";
export { fromBytes, toBytes } from "./model/vector.ts";
export { MAX_DELAY_MS } from "./scheduling/scheduler.ts";
export {
  describeStatus,
  EncoderProblem,
  type EncoderStatus,
  NoVector,
  whyNotReady,
} from "./status.ts";
