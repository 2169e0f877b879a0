// Turns texts into vectors, with a local model that runs in a child process.
//
// A service has `platform.encoder` and `platform.vectors`. A command with no server has
// `withLocalEncoder`, in the CLI. If `encoder.status.state` is "off", use words and call nothing.
//
//   encoder.encodeMessage(tenant, text)  For a waiting end user. Rejects with `NoVector` when the
//                                        encoder is not ready, or over 250 ms behind: answer from
//                                        words, warn with its `message`, and pass its `reason` to
//                                        `platform.fallbacks.count`.
//   encoder.encode(tenant, text)         For a verdict. Waits for the download and the start, or
//                                        throws a `Problem` that says how to get the encoder or turn
//                                        it off. `encoder.ready()` does just that part.
//   vectors.get(tenant, texts)           Skills' and scenarios' vectors, by text. It encodes and
//                                        stores what is missing, and throws as `encode` does, or when
//                                        the database is down. Call it again later: no work is lost.
//   vectors.stored(tenant, texts)        Only what is stored.
//   encoder.onChange(listener)           Tells when to try again: at the state "ready".
//
// Only `vectors` stores anything, and it keeps nothing in memory between calls.
// `@skillplane/encoder/model` runs the model in this process, for benchmarks and scripts.
// `@skillplane/encoder/testing` has `modelFolder()`, for tests that need the real model.
export { FolderVectorStore } from "./cache/folder-store.ts";
export type { VectorStore } from "./cache/store.ts";
export { VectorCache, type VectorOptions } from "./cache/vector-cache.ts";
export { Encoder, type EncoderOptions, TEXT_KINDS, type TextKind } from "./encoder.ts";
export { looksWhole } from "./files/inspect.ts";
export { pullModel } from "./files/pull.ts";
export { type EncoderSettings, encoderSettings } from "./files/settings.ts";
export {
  DIMENSIONS,
  MODEL_FILES,
  MODEL_ID,
  REPOSITORY,
  REVISION,
  type Vector,
} from "./model/identity.ts";
export { MAX_DELAY_MS } from "./scheduling/scheduler.ts";
export {
  describeStatus,
  EncoderProblem,
  type EncoderStatus,
  FALLBACK_REASONS,
  type FallbackReason,
  NoVector,
  whyNotReady,
} from "./status.ts";
