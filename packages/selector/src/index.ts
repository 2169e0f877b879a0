// Chooses the skills for a message, and tests and tunes that choice. It has no I/O and no clock.
// Start at `planSelection`, in planning/plan.ts. A message is parsed (query/), matched by words
// (scoring/) and vectors (meaning/), ranked (ranking/, confidence/) and written as a prompt.
// To score by meaning as well as by words, encode the texts that `skillTexts`, `messageTexts` and
// `scenarioTexts` return, and put them in the source's `vectors`.

export { FITTED_ENCODER, SCORERS, scorerOf } from "./confidence/model.ts";
export * from "./evaluation/measure.ts";
export * from "./evaluation/run-query.ts";
export * from "./grouping/group-messages.ts";
export * from "./grouping/probable-skill.ts";
export { messageTexts, skillTexts } from "./meaning/texts.ts";
export type { Vector, VectorLookup } from "./meaning/vectors.ts";
export * from "./overlaps/overlaps.ts";
export * from "./overlaps/rivals.ts";
export { inPromptOrder } from "./planning/assemble.ts";
export * from "./planning/local.ts";
export * from "./planning/plan.ts";
export * from "./planning/types.ts";
export * from "./prompt/render.ts";
export { shortlistPrompt } from "./prompt/sections.ts";
export type { Query } from "./query/query.ts";
export * from "./scenarios/changes.ts";
export * from "./scenarios/comparison.ts";
export * from "./scenarios/counting.ts";
export * from "./scenarios/run.ts";
export * from "./scoring/skill-index.ts";
export * from "./scoring/types.ts";
export * from "./scoring/view.ts";
export * from "./search/search-index.ts";
export * from "./search/similar.ts";
export * from "./text/order.ts";
export * from "./tuning/calibrate.ts";
export * from "./tuning/diagnosis.ts";
export * from "./tuning/evaluation.ts";
export * from "./tuning/evidence.ts";
export * from "./tuning/proposal.ts";
