// The inner parts that `npm run fit` needs to fit the weights with the code that uses them.

export { type MessageFacts, relevanceFeatures } from "./confidence/features.ts";
export {
  type Features,
  FITTED_MODEL,
  type ScoringModel,
  type Weights,
  weigh,
} from "./confidence/model.ts";
export { Reranker } from "./confidence/reranker.ts";
export { confidenceAt, scoreOfLogOdds } from "./confidence/scale.ts";
export { type Directions, VectorSpace } from "./meaning/space.ts";
export { combine } from "./meaning/vectors.ts";
export { jointConfidence } from "./planning/shortlist.ts";
export { parseQuery } from "./query/query.ts";
export type { RankingCandidate } from "./ranking/retriever.ts";
export { optimise } from "./tuning/optimise.ts";
