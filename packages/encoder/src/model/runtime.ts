// A module of its own, since bundlers and loaders disagree on what `import()` of CommonJS gives.
export { InferenceSession, Tensor } from "onnxruntime-node";
