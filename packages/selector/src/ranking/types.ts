import type { Reason } from "@skillplane/contracts";
import type { ScoringModel } from "../confidence/model.ts";
import type { VectorLookup } from "../meaning/vectors.ts";

export interface Match<S> {
  skill: S;
  score: number;
  confidence: number;
  /** Set when the message equals one of the skill's triggers. A counter-example scores 0. */
  trigger: "example" | "counter-example" | undefined;
  /** The name of a rival that is too close for this skill to load. */
  closeRival: string | undefined;
  /** The largest parts of the score first. They add up to it. */
  reasons(): Reason[];
}

export interface RankOptions<S> {
  /** With these the scorer is the hybrid one. Without them it goes by words alone. */
  vectors?: VectorLookup | undefined;
  /** Whether a skill could be selected. One that could not is scored, but lowers no other's score. */
  competes?: ((skill: S) => boolean) | undefined;
  /** Replaces the shipped weights. Only cross-validation in `npm run fit` sets it. */
  model?: ScoringModel | undefined;
}
