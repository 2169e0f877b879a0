// Checks values against a skill's contract, which is JSON Schema, and finds the breaking changes
// between two contracts. Users write the schemas, so the work that one may cause is bounded.
// Start at validate.ts, and at breaking.ts for the comparison.

export { breakingChanges } from "./breaking.ts";
export type { ValueError } from "./compile.ts";
export { type Check, checkContract, contractRefusal, validate, validateAll } from "./validate.ts";
