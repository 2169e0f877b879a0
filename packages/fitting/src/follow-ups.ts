import { localSource, type VectorLookup } from "@skillplane/selector";
import {
  type Directions,
  type Features,
  parseQuery,
  type ScoringModel,
  VectorSpace,
  type Weights,
} from "@skillplane/selector/fitting";
import { followUpDirection } from "./directions.ts";
import { fitLogit, yesOrNo } from "./logit.ts";
import { FOLDS } from "./samples.ts";
import type { LabelledTurn } from "./turns.ts";

export const UNFITTED: Weights = { relevance: {}, confidence: {}, offerAt: 0, followUp: {} };

/** Each turn's features use a direction fitted on the other folds, as a new message's would. */
export function fitFollowUps(
  turns: readonly LabelledTurn[],
  directions: Directions,
  vectors: VectorLookup | undefined,
): Features {
  const choices = Array.from({ length: FOLDS }, (_, fold) => {
    const others = turns.filter((turn) => turn.fold !== fold);
    const followUp = vectors ? followUpDirection(others, new VectorSpace(directions), vectors) : [];
    const space = new VectorSpace({ ...directions, followUp });
    const model: ScoringModel = { hybrid: UNFITTED, words: UNFITTED, space };
    const { view } = localSource([]);
    return turns
      .filter((turn) => turn.fold === fold)
      .map(({ message, isFollowUp }) => {
        const features = view.rank(parseQuery({ message }), { vectors, model }).followUpFeatures();
        return yesOrNo(features, isFollowUp, 1);
      });
  });
  return fitLogit(choices.flat());
}
